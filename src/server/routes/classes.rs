//! The routes of a class.

use std::sync::Arc;

use axum::response::Response;
use serde::de::DeserializeOwned;

use super::call::Call;
use super::response::{json, of_type};
use super::router::Routes;
use super::socket;
use super::venue::Venue;
use crate::server::live::{Live, Pending};
use crate::server::table::Table;
use crate::server::visits::Visits;
use crate::service::class::{
    ClaimPlace, Class, ClassOpened, CountPuzzle, Door, Enrol, JoinClass, MovePupil, NewLink, Remove, Rename,
    StandIn, StartGames, StartTable, StopTables, TakeSeatBack,
};
use crate::service::questions::{AttemptQuestion, SlowQuestion};
use crate::service::room::{Command, Done, RoomOptions};
use crate::service::{Result, refusal};

type Visitor = super::visitor::Visitor<Arc<Live<Class>>>;

pub fn add(routes: &mut Routes) {
    routes.add("POST /api/classes", open);
    routes.inside("GET /api/classes/{code}", view);
    routes.inside("DELETE /api/classes/{code}", delete);
    routes.command("POST /api/classes/{code}/pupils", in_body::<Enrol>);
    routes.command("POST /api/classes/{code}/games", in_body::<StartGames>);
    routes.inside("GET /api/classes/{code}/results", results);
    routes.add("GET /page/codes/{code}", page_for_code);
    routes.inside("GET /page/classes/{code}/events", socket::events::<Arc<Live<Class>>>);
    routes.inside("POST /page/classes/{code}/attempt", attempt);
    routes.command("POST /page/classes/{code}/join", in_body::<JoinClass>);
    routes.command("POST /page/classes/{code}/claim", in_body::<ClaimPlace>);
    routes.command("POST /page/classes/{code}/return", in_body::<TakeSeatBack>);
    routes.command("POST /page/classes/{code}/settings", in_body::<RoomOptions>);
    routes.command("POST /page/classes/{code}/door", in_body::<Door>);
    routes.command("POST /page/classes/{code}/start-table", in_body::<StartTable>);
    routes.command("POST /page/classes/{code}/stop", in_body::<StopTables>);
    routes.command("POST /page/classes/{code}/move", in_body::<MovePupil>);
    routes.command("POST /page/classes/{code}/rename", in_body::<Rename>);
    routes.command("POST /page/classes/{code}/remove", in_body::<Remove>);
    routes.command("POST /page/classes/{code}/stand-in", in_body::<StandIn>);
    routes.command("POST /page/classes/{code}/new-link", in_body::<NewLink>);
}

/// For a command that is all in the body.
fn in_body<C: Command<Class> + DeserializeOwned + Send + 'static>(visitor: &Visitor) -> Result<Pending> {
    Ok(visitor.venue.run(visitor.sender(), visitor.call.json::<C>()?))
}

async fn open(call: Call) -> Result<Response> {
    let (class, opened) = Class::open(call.json()?, &call.world(&Visits::new()))?;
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

async fn view(visitor: Visitor) -> Result<Response> {
    Ok(json(&visitor.venue.state().view(&visitor.venue.code, visitor.holder.as_ref(), &visitor.world())?))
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
        Some("csv") => Ok(of_type("text/csv; charset=utf-8", results.csv())),
        Some(_) => Err(refusal!(BadRequest, "results-format")),
    }
}

async fn delete(Visitor { call, venue, holder }: Visitor) -> Result<Response> {
    venue.state().check_teacher(holder.as_ref())?;
    call.app.classes.clone().delete(venue).await.map(|()| json(&Done {}))
}
