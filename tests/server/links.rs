//! Links as a chat app hands them on.

use serde_json::Value;

use crate::support::*;

/// The status, and where it leads or else the page.
fn open(server: &Server, path: &str) -> (u16, String) {
    let request = server.agent.get(format!("http://{}{path}", server.address)).header("Accept", "text/html");
    let mut response = request.config().max_redirects(0).build().call().unwrap();
    let location = response.headers().get("location").map(|to| to.to_str().unwrap().to_owned());
    (response.status().as_u16(), location.unwrap_or_else(|| response.body_mut().read_to_string().unwrap()))
}

#[test]
fn what_is_added_to_a_links_end_is_taken_off() {
    let server = Server::start("");
    for (page, root) in
        [("r/BCDFGH", "../"), ("c/BCDFGH", "../"), ("g/abc23", "../"), ("learn", "./"), ("", "./")]
    {
        for added in [".", ")", "),", "%20", "%E3%80%82", "%EF%BC%8C%E5%BF%AB%E6%9D%A5"] {
            assert_eq!(open(&server, &format!("/{page}{added}")), (307, format!("{root}{page}")));
        }
        assert_eq!(open(&server, &format!("/{page}")).0, 200);
    }
    assert_eq!(open(&server, "/c/BCDFGH/?lang=zh"), (307, "../../c/BCDFGH?lang=zh".to_owned()));
    assert_eq!(open(&server, "/class/."), (307, "../class".to_owned()));
}

#[test]
fn at_a_wrong_address_a_person_gets_a_page_and_a_program_gets_json() {
    let server = Server::start("");
    for (path, root) in
        [("/learning", "./"), ("/r/", "../"), ("/c/BCDFGH/more", "../../"), ("/.well-known", "./")]
    {
        let (status, page) = open(&server, path);
        assert!(status == 404 && page.contains(&format!("src=\"{root}assets/boot.js\"")), "{path}: {page}");
        assert_eq!(server.call(&format!("GET {path}"), "", Value::Null).1["error"], "not_found");
    }
}
