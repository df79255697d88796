//! The routes of a class.

use std::sync::Arc;

use axum::response::Response;
use serde::de::DeserializeOwned;

use super::call::Call;
use super::response::{json, json_text, of_type};
use super::router::Routes;
use super::socket;
use super::venue::Venue;
use crate::server::live::{Live, Pending};
use crate::server::table::Table;
use crate::server::visits::Visits;
use crate::server::world::today;
use crate::service::class::{
    AddToList, Arrive, Attendance, ClaimPlace, Class, ClassOpened, ClassOptions, ClassView, CountPuzzle,
    Door, Enrol, FreePlace, GiveUpPlace, GroupByWeakest, JoinClass, MovePupil, NewLink, Practise, Remove,
    Rename, SetGroups, StandIn, StartGames, StartPractice, StartTable, StopTables, TakeSeatBack,
};
use crate::service::limits::MAX_CLASS_FILE;
use crate::service::questions::{AttemptQuestion, SlowQuestion};
use crate::service::room::{Command, Done, RoomOptions};
use crate::service::{Result, refusal};

type Visitor = super::visitor::Visitor<Arc<Live<Class>>>;

/// In bytes: a full list of the longest names, each letter written as an escape.
const MAX_LIST: usize = 64 * 1024;

const CSV: &str = "text/csv; charset=utf-8";

pub fn add(routes: &mut Routes) {
    routes.add_with_max_body("POST /api/classes", MAX_LIST, open);
    routes.inside("GET /api/classes/{code}", public_view);
    routes.inside("DELETE /api/classes/{code}", delete);
    routes.command("POST /api/classes/{code}/pupils", in_body::<Enrol>);
    routes.command("POST /api/classes/{code}/games", in_body::<StartGames>);
    routes.inside("GET /api/classes/{code}/results", results);
    routes.add("GET /page/codes/{code}", page_for_code);
    routes.inside("GET /page/classes/{code}/events", socket::events::<Arc<Live<Class>>>);
    routes.inside("POST /page/classes/{code}/attempt", attempt);
    routes.command("POST /page/classes/{code}/join", in_body::<JoinClass>);
    routes.add_with_max_body("POST /page/class-files", MAX_CLASS_FILE, open_file);
    routes.inside("GET /page/classes/{code}/file", file);
    routes.inside("GET /page/classes/{code}/view", view);
    routes.inside("GET /page/classes/{code}/entrance", entrance);
    routes.inside("GET /page/classes/{code}/evidence", evidence);
    routes.inside("GET /page/classes/{code}/evidence/{pupil}", pupil_detail);
    routes.inside("GET /page/classes/{code}/questions", questions);
    routes.command("POST /page/classes/{code}/practise", in_body::<Practise>);
    routes.command("POST /page/classes/{code}/start-practice", in_body::<StartPractice>);
    routes.command("POST /page/classes/{code}/arrive", in_body::<Arrive>);
    routes.inside("POST /page/classes/{code}/give-up", erasing::<GiveUpPlace>);
    routes.command("POST /page/classes/{code}/free", in_body::<FreePlace>);
    routes.command("POST /page/classes/{code}/list", in_body::<AddToList>);
    routes.command("POST /page/classes/{code}/attendance", in_body::<Attendance>);
    routes.command("POST /page/classes/{code}/groups", in_body::<SetGroups>);
    routes.command("POST /page/classes/{code}/group-by-weakest", in_body::<GroupByWeakest>);
    routes.command("POST /page/classes/{code}/claim", in_body::<ClaimPlace>);
    routes.command("POST /page/classes/{code}/return", in_body::<TakeSeatBack>);
    routes.command("POST /page/classes/{code}/settings", in_body::<RoomOptions>);
    routes.command("POST /page/classes/{code}/door", in_body::<Door>);
    routes.command("POST /page/classes/{code}/start-table", in_body::<StartTable>);
    routes.command("POST /page/classes/{code}/stop", in_body::<StopTables>);
    routes.command("POST /page/classes/{code}/move", in_body::<MovePupil>);
    routes.inside("POST /page/classes/{code}/rename", erasing::<Rename>);
    routes.inside("POST /page/classes/{code}/remove", erasing::<Remove>);
    routes.command("POST /page/classes/{code}/stand-in", in_body::<StandIn>);
    routes.command("POST /page/classes/{code}/new-link", in_body::<NewLink>);
}

/// For a command that is all in the body.
fn in_body<C: Command<Class> + DeserializeOwned + Send + 'static>(visitor: &Visitor) -> Result<Pending> {
    Ok(visitor.venue.run(visitor.sender(), visitor.call.json::<C>()?))
}

/// For a command that may take a name away, which must then be in none of the database's files.
async fn erasing<C: Command<Class> + DeserializeOwned + Send + 'static>(
    visitor: Visitor,
) -> Result<Response> {
    let reply = in_body::<C>(&visitor)?.await?;
    visitor.venue.context.store.erase_deleted().await;
    Ok(json_text(reply))
}

async fn open(call: Call) -> Result<Response> {
    let new = Class::open(ClassOptions::read(&call.body)?, &call.world(&Visits::new()))?;
    host(call, new).await
}

async fn open_file(call: Call) -> Result<Response> {
    let new = Class::from_file(&call.body, &call.world(&Visits::new()))?;
    host(call, new).await
}

async fn host(call: Call, (class, opened): (Class, ClassOpened)) -> Result<Response> {
    let live = call.app.classes.clone().open(class).await?;
    live.visits.meet(call.address, None);
    Ok(json(&ClassOpened { class: live.code.clone(), ..opened }))
}

/// The page for a code that someone has typed. Asking for a room and then for a class would count as a wrong guess.
async fn page_for_code(call: Call) -> Result<Response> {
    let (app, address, code) = (&call.app, call.address, call.in_path::<String>("code")?);
    let (page, has_met) = match (app.classes.get(&code), Table::find(app, &code)) {
        (Some(class), _) => ("c", class.visits.has_met(address)),
        (None, Some(table)) => ("r", table.visits().has_met(address)),
        (None, None) => {
            app.limits.charge_wrong_guess(address)?;
            return Err(Table::missing());
        }
    };
    if !has_met {
        app.limits.check_not_guessing(address)?;
    }
    Ok(json(&format!("{page}/{code}")))
}

fn view_of(visitor: &Visitor) -> Result<ClassView> {
    visitor.venue.state().view(&visitor.venue.code, visitor.holder.as_ref(), &visitor.world())
}

async fn view(visitor: Visitor) -> Result<Response> {
    Ok(json(&view_of(&visitor)?))
}

async fn public_view(visitor: Visitor) -> Result<Response> {
    Ok(json(&view_of(&visitor)?.public()))
}

async fn entrance(visitor: Visitor) -> Result<Response> {
    Ok(json(&visitor.venue.state().entrance(today())))
}

async fn questions(visitor: Visitor) -> Result<Response> {
    Ok(json(&visitor.venue.state().practice(visitor.holder.as_ref(), &visitor.world())?))
}

async fn evidence(Visitor { call, venue, holder }: Visitor) -> Result<Response> {
    let evidence = venue.state().evidence(holder.as_ref())?;
    let wants_csv = call.query("format").any(|format| format == "csv");
    Ok(if wants_csv { of_type(CSV, evidence.csv(call.lang)) } else { json(&evidence) })
}

async fn pupil_detail(Visitor { call, venue, holder }: Visitor) -> Result<Response> {
    Ok(json(&venue.state().pupil_detail(holder.as_ref(), call.in_path("pupil")?)?))
}

async fn file(visitor: Visitor) -> Result<Response> {
    visitor.venue.state().to_file(visitor.holder.as_ref()).map(json_text)
}

async fn attempt(visitor: Visitor) -> Result<Response> {
    let question: AttemptQuestion = visitor.call.json()?;
    let count = CountPuzzle::of(&question);
    let marked = visitor.ask(question.into_job(visitor.call.lang)?).await?;
    visitor.venue.run(visitor.sender(), count(&marked)).await?;
    Ok(json(&marked))
}

async fn results(visitor: Visitor) -> Result<Response> {
    let results = visitor.venue.state().results(visitor.holder.as_ref())?;
    match visitor.call.query("format").next() {
        None | Some("json") => Ok(json(&results)),
        Some("csv") => Ok(of_type(CSV, results.csv())),
        Some(_) => Err(refusal!(BadRequest, "results-format")),
    }
}

async fn delete(Visitor { call, venue, holder }: Visitor) -> Result<Response> {
    venue.state().check_teacher(holder.as_ref())?;
    call.app.classes.clone().delete(venue).await.map(|()| json(&Done {}))
}
