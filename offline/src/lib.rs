//! `service` for a browser's worker. web/lib/backend/device/ is the other side.
//!
//! It remembers nothing but solved positions. A room comes with each request and goes back with the reply, so a
//! worker that has failed can simply be replaced.

mod request;
mod rooms;
mod routes;

use std::cell::RefCell;

thread_local! {
    /// A request as JSON, and then its reply.
    static BUFFER: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

/// Where to write a request of this many bytes.
#[unsafe(no_mangle)]
pub extern "C" fn reserve(length: usize) -> *mut u8 {
    BUFFER.set(vec![0; length]);
    buffer()
}

/// Replaces the request with its reply, and returns the reply's length.
#[unsafe(no_mangle)]
pub extern "C" fn answer() -> usize {
    let request = serde_json::from_slice(&BUFFER.take()).expect("the page's own request");
    BUFFER.set(routes::reply(&request).into_bytes());
    BUFFER.with_borrow(Vec::len)
}

/// Where to read the reply.
#[unsafe(no_mangle)]
pub extern "C" fn buffer() -> *mut u8 {
    BUFFER.with_borrow_mut(Vec::as_mut_ptr)
}
