//! Keeps other sites out. Any page that the designer has open can send requests to this computer.

use axum::extract::{Request, State};
use axum::http::header::{self, HeaderMap, HeaderName, HeaderValue};
use axum::http::{Method, StatusCode};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use storydeck_reports::workbench::PAGE_POLICY;

use super::routes::Refused;

/// Each answer has these, unless its route gives another value.
const HEADERS: [(&str, &str); 5] = [
    ("content-security-policy", PAGE_POLICY),
    ("x-content-type-options", "nosniff"),
    ("cross-origin-resource-policy", "same-origin"),
    ("referrer-policy", "same-origin"),
    ("cache-control", "no-store"),
];

/// Stands before every route.
pub async fn guard(State(port): State<u16>, request: Request, next: Next) -> Response {
    let mut response = match admit(port, &request) {
        Ok(()) => next.run(request).await,
        Err(refused) => refused.into_response(),
    };
    for (name, value) in HEADERS {
        let entry = response.headers_mut().entry(HeaderName::from_static(name));
        entry.or_insert(HeaderValue::from_static(value));
    }
    response
}

fn admit(port: u16, request: &Request) -> Result<(), Refused> {
    let (headers, forbidden) =
        (request.headers(), |words| Refused::new(StatusCode::FORBIDDEN, words));
    // A site can point a name of its own at this computer, but the browser then sends that name.
    let host = only(headers, header::HOST).filter(|host| is_own(host, port));
    let host = host.filter(|host| request.uri().authority().is_none_or(|it| it == host));
    let host =
        host.ok_or_else(|| forbidden("the workbench answers only at the address that it printed"))?;

    let origin = only(headers, header::ORIGIN).and_then(|it| it.strip_prefix("http://"));
    let is_foreign = headers.contains_key(header::ORIGIN)
        && !origin.is_some_and(|origin| origin.eq_ignore_ascii_case(host));
    // A picture or a script is fetched with no `Origin`. A link from elsewhere may still be followed.
    let is_embedded = matches!(only(headers, "sec-fetch-site"), Some("cross-site" | "same-site"))
        && only(headers, "sec-fetch-dest") != Some("document");
    if is_foreign || is_embedded {
        return Err(forbidden("the workbench answers only its own pages"));
    }

    // No form can send this type, and no other site's script may without leave.
    let kind = only(headers, header::CONTENT_TYPE).and_then(|it| it.split(';').next());
    let is_json = kind.is_some_and(|kind| kind.trim().eq_ignore_ascii_case("application/json"));
    if request.method() == Method::POST && !is_json {
        return Err(Refused::new(
            StatusCode::UNSUPPORTED_MEDIA_TYPE,
            "a POST must be `application/json`",
        ));
    }
    Ok(())
}

fn is_own(host: &str, port: u16) -> bool {
    let (name, given) = host.split_once(':').unwrap_or((host, "80"));
    (name == "127.0.0.1" || name.eq_ignore_ascii_case("localhost")) && given == port.to_string()
}

/// The value of a header that is given just once.
fn only(headers: &HeaderMap, name: impl header::AsHeaderName) -> Option<&str> {
    let mut values = headers.get_all(name).into_iter();
    values.next().filter(|_| values.next().is_none())?.to_str().ok()
}
