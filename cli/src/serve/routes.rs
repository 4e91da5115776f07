//! The server's routes. `reports/page/workbench/api.d.ts` says what each takes and gives.

use std::collections::{BTreeMap, VecDeque};
use std::fmt::Display;
use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use axum::body::Bytes;
use axum::extract::rejection::BytesRejection;
use axum::extract::{DefaultBodyLimit, Path, Query, State};
use axum::http::{HeaderMap, Method, StatusCode, Uri, header};
use axum::response::{Html, IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router, middleware};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use storydeck_reports::workbench::{self, Asset};

use super::bench::Bench;
use super::table::{self, Table};
use super::{guard, lock};
use crate::exit::Refusal;
use crate::pictures::{self, Unshown};

const MAX_BODY: usize = 1 << 20;
const MOST_PLAYS: usize = 32;

/// How long a page is kept waiting for news, before it is told that there is none.
const WAIT: Duration = Duration::from_secs(25);

struct Site {
    bench: Arc<Bench>,
    folder: PathBuf,
    /// By id, the last used last.
    plays: Mutex<VecDeque<(String, Arc<Mutex<Table>>)>>,
}

/// Why a request is not answered.
pub struct Refused(StatusCode, String);

type Answer = Result<Response, Refused>;
type Shared = State<Arc<Site>>;
type Asked = Query<BTreeMap<String, String>>;
type Body = Result<Bytes, BytesRejection>;

pub fn all(bench: Arc<Bench>, port: u16) -> Router {
    let folder = crate::watch::folder(&bench.args.common.deck);
    Router::new()
        .route("/report", get(report))
        .route("/deck/{*path}", get(picture))
        .route("/api/bench", get(standing))
        .route("/api/knobs", post(knobs))
        .route("/api/plays", post(begin))
        .route("/api/plays/{id}", get(look).post(act))
        .route("/api/plays/{id}/why", get(why))
        .route("/api/plays/{id}/odds", post(odds))
        .route("/api/plays/{id}/route", get(route))
        .fallback(asset)
        .layer(DefaultBodyLimit::max(MAX_BODY))
        .layer(middleware::from_fn_with_state(port, guard::guard))
        .with_state(Arc::new(Site { bench, folder, plays: Mutex::default() }))
}

async fn asset(method: Method, uri: Uri, headers: HeaderMap) -> Answer {
    let found = Asset::at(uri.path()).filter(|_| matches!(method, Method::GET | Method::HEAD));
    let asset = found.ok_or(Refused::new(StatusCode::NOT_FOUND, "there is no such page"))?;
    let kept = [(header::ETAG, asset.tag), (header::CACHE_CONTROL, "no-cache")];
    Ok(match headers.get(header::IF_NONE_MATCH).is_some_and(|tag| tag == asset.tag) {
        true => (StatusCode::NOT_MODIFIED, kept).into_response(),
        false => (kept, [(header::CONTENT_TYPE, asset.kind)], asset.bytes).into_response(),
    })
}

async fn report(State(site): Shared, Query(asked): Asked) -> Answer {
    let version = asked.get("id").map(|id| id.parse().unwrap_or(0));
    let gone =
        || Refused::new(StatusCode::NOT_FOUND, "that report is not ready, or is no longer kept");
    Ok(Html(site.bench.report(version).ok_or_else(gone)?.html.clone()).into_response())
}

async fn picture(State(site): Shared, Path(path): Path<String>) -> Answer {
    // An SVG that is opened as a page can run no script, and fetch nothing.
    const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; sandbox";
    aside(move || match pictures::read(&site.folder, &path) {
        Ok((kind, bytes)) => {
            let headers = [(header::CONTENT_TYPE, kind), (header::CONTENT_SECURITY_POLICY, POLICY)];
            Ok((headers, bytes).into_response())
        }
        Err(Unshown::Missing) => {
            Err(Refused::new(StatusCode::NOT_FOUND, format!("there is no picture `{path}`")))
        }
        Err(why) => Err(Refused::new(StatusCode::FORBIDDEN, why)),
    })
    .await
}

async fn standing(State(site): Shared, Query(asked): Asked) -> Response {
    let mut document = site.bench.document.subscribe();
    if let Some(after) = asked.get("after").and_then(|after| after.parse::<u64>().ok()) {
        let _ = tokio::time::timeout(WAIT, document.wait_for(|it| it["revision"] != after)).await;
    }
    Json(&*document.borrow()).into_response()
}

async fn knobs(State(site): Shared, body: Body) -> Answer {
    #[derive(Deserialize)]
    struct Knobs {
        values: BTreeMap<String, f64>,
    }
    let Knobs { values } = read(body)?;
    aside(move || {
        site.bench.turn(values)?;
        Ok(Json(&*site.bench.document.borrow()).into_response())
    })
    .await
}

async fn begin(State(site): Shared, body: Body) -> Answer {
    let begin = read(body)?;
    aside(move || {
        // A page that has outlived an earlier server must not come upon another's playthrough.
        let id = format!("{:016x}", RandomState::new().hash_one(std::time::SystemTime::now()));
        let table = Table::begin(id.clone(), &site.bench, begin)?;
        let (view, mut plays) = (table.view(), lock(&site.plays));
        if plays.len() >= MOST_PLAYS {
            plays.pop_front();
        }
        plays.push_back((id, Arc::new(Mutex::new(table))));
        Ok(Json(view))
    })
    .await
}

async fn look(State(site): Shared, Path(id): Path<String>) -> Answer {
    aside(move || Ok(Json(lock(&*site.table(&id)?).view()))).await
}

async fn act(State(site): Shared, Path(id): Path<String>, body: Body) -> Answer {
    let act = read(body)?;
    aside(move || Ok(Json(lock(&*site.table(&id)?).act(&site.bench, act)?))).await
}

async fn why(State(site): Shared, Path(id): Path<String>, Query(asked): Asked) -> Answer {
    let card = asked.get("card").map(|card| card.trim().to_owned()).unwrap_or_default();
    aside(move || Ok(Json(workbench::why(&lock(&*site.table(&id)?).play, &card)?))).await
}

async fn odds(State(site): Shared, Path(id): Path<String>, body: Body) -> Answer {
    let wanted = read(body)?;
    aside(move || Ok(Json(table::odds(&*site.table(&id)?, wanted)?))).await
}

async fn route(State(site): Shared, Path(id): Path<String>) -> Answer {
    aside(move || Ok(Json(lock(&*site.table(&id)?).play.route()))).await
}

impl Site {
    fn table(&self, id: &str) -> Result<Arc<Mutex<Table>>, Refused> {
        let mut plays = lock(&self.plays);
        let found = plays.iter().position(|(own, _)| own == id).and_then(|at| plays.remove(at));
        let gone = || Refused::new(StatusCode::NOT_FOUND, "that playthrough is no longer kept");
        let (id, table) = found.ok_or_else(gone)?;
        plays.push_back((id, table.clone()));
        Ok(table)
    }
}

fn read<T: DeserializeOwned>(body: Body) -> Result<T, Refused> {
    let body = body.map_err(|rejection| Refused::new(rejection.status(), rejection.body_text()))?;
    let unread = |error| {
        Refused::new(StatusCode::BAD_REQUEST, format!("the request cannot be read: {error}"))
    };
    // By way of a value, since a struct would also be read from a list.
    let value: serde_json::Map<String, Value> = serde_json::from_slice(&body).map_err(unread)?;
    serde_json::from_value(value.into()).map_err(unread)
}

/// Does work that may take a while on another thread, so that the server keeps answering.
async fn aside<T: IntoResponse + Send + 'static>(
    work: impl FnOnce() -> Result<T, Refused> + Send + 'static,
) -> Answer {
    let failed = |_| {
        Refused::new(StatusCode::INTERNAL_SERVER_ERROR, "storydeck failed; the terminal says where")
    };
    Ok(tokio::task::spawn_blocking(work).await.map_err(failed)??.into_response())
}

impl Refused {
    pub fn new(status: StatusCode, words: impl Display) -> Self {
        Self(status, words.to_string())
    }
}

impl From<String> for Refused {
    fn from(reason: String) -> Self {
        Self(StatusCode::UNPROCESSABLE_ENTITY, reason)
    }
}

impl From<&str> for Refused {
    fn from(reason: &str) -> Self {
        reason.to_owned().into()
    }
}

impl From<storydeck_engine::Error> for Refused {
    fn from(error: storydeck_engine::Error) -> Self {
        error.to_string().into()
    }
}

impl From<Refusal> for Refused {
    fn from(refusal: Refusal) -> Self {
        refusal.message().into()
    }
}

impl IntoResponse for Refused {
    fn into_response(self) -> Response {
        (self.0, Json(json!({"error": self.1}))).into_response()
    }
}
