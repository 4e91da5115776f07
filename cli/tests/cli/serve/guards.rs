//! What the server refuses.

use super::*;

const JSON: &str = "Content-Type: application/json";

const ROUTES: [&str; 11] = [
    "GET /",
    "GET /play",
    "GET /components/index.js",
    "GET /report",
    "GET /deck/face.svg",
    "GET /api/bench",
    "GET /api/plays/1/route",
    "GET /nothing",
    "POST /api/knobs",
    "POST /api/plays",
    "OPTIONS /api/plays",
];

fn gallery() -> Desk {
    Desk::new()
        .with("story/deck.yaml", COIN)
        .with("story/face.svg", "<svg xmlns='http://www.w3.org/2000/svg'/>")
        .with("story/art/old quay.PNG", "quay")
        .with("story/.private/note.png", "secret")
        .with("story/.hidden.png", "secret")
        .with("story/notes.txt", "secret")
        .with("story-other/near.png", "secret")
        .with("outside.png", "secret")
}

#[test]
fn a_foreign_host_is_refused_on_every_route() {
    let desk = gallery();
    let server = desk.serve("story --runs 10");
    let (own, port) = (format!("Host: {}", server.host), server.host.split_once(':').unwrap().1);
    let hosts = [
        format!("Host: stranger.example:{port}"),
        format!("Host: 127.0.0.1.stranger.example:{port}"),
        format!("Host: localhost:{port}.stranger.example"),
        "Host: 127.0.0.1".into(),
        format!("{own}\r\nHost: stranger.example"),
        "Accept: */*".into(),
    ];
    for (route, host) in ROUTES.iter().flat_map(|route| hosts.iter().map(move |it| (route, it))) {
        assert_eq!(server.send(route, &[host, JSON], "{}").status, 403, "{route} with {host}");
    }
    assert_eq!(server.send("GET /", &[&format!("Host: localhost:{port}")], "").status, 200);
}

#[test]
fn a_foreign_origin_is_refused_on_every_route_and_changes_nothing() {
    let desk = gallery();
    let server = desk.serve("story --runs 10");
    let host = format!("Host: {}", server.host);
    let origins = [
        "Origin: https://stranger.example".into(),
        "Origin: null".into(),
        "Origin: http://127.0.0.1".into(),
        format!("Origin: https://{}", server.host),
        format!("Origin: http://{}.stranger.example", server.host),
        "Sec-Fetch-Site: cross-site\r\nSec-Fetch-Dest: image".into(),
    ];
    for (route, origin) in ROUTES.iter().flat_map(|route| origins.iter().map(move |it| (route, it)))
    {
        let reply = server.send(route, &[&host, origin, JSON], r#"{"values": {"heads": 5}}"#);
        assert_eq!(reply.status, 403, "{route} with {origin}");
        assert!(!reply.head.contains("access-control"));
    }
    assert_eq!(server.get("/api/bench").json()["deck"]["version"], 1);
    let link = [&*host, "Sec-Fetch-Site: cross-site", "Sec-Fetch-Dest: document"];
    assert_eq!(server.send("GET /", &link, "").status, 200);
}

#[test]
fn only_a_post_of_json_within_its_limit_changes_anything() {
    let desk = gallery();
    let server = desk.serve("story --runs 10");
    let (host, turn) = (format!("Host: {}", server.host), r#"{"values": {"heads": 5}}"#);
    let long = format!("{turn}{}", " ".repeat(1 << 20));
    for (request, kind, body, status) in [
        ("POST /api/knobs", "Content-Type: text/plain", turn, 415),
        ("POST /api/knobs", "Accept: */*", turn, 415),
        ("GET /api/knobs", JSON, turn, 405),
        ("POST /api/knobs", JSON, "{\"values\"", 400),
        ("POST /api/knobs", JSON, &"[".repeat(10_000), 400),
        ("POST /api/knobs", JSON, &long, 413),
    ] {
        assert_eq!(server.send(request, &[&host, kind], body).status, status, "{request}, {kind}");
    }
    assert_eq!(server.get("/api/bench").json()["deck"]["version"], 1);
}

#[test]
fn a_picture_in_the_folder_is_served_as_that_and_cannot_run_script() {
    let desk = gallery();
    // A deck of one file has the folder that it stands in.
    let server = desk.serve("story/deck.yaml --runs 10");
    let quay = server.get("/deck/art/old%20quay.PNG");
    assert_eq!((quay.status, &*quay.body), (200, "quay"));
    assert!(quay.head.contains("content-type: image/png") && quay.head.contains("nosniff"));
    let face = server.get("/deck/face.svg").head;
    assert!(
        face.contains("image/svg+xml")
            && face.contains("; sandbox")
            && !face.contains("script-src")
    );
    assert_eq!(server.get("/deck/absent.png").status, 404);
}

#[test]
fn a_path_that_leaves_the_folder_is_refused() {
    let desk = gallery();
    let server = desk.serve("story --runs 10");
    let whole = desk.path("outside.png").display().to_string().replace('\\', "/");
    let mut paths = Vec::from([
        "../outside.png",
        "%2e%2e/outside.png",
        "%2E%2E%2Foutside.png",
        "art/../../outside.png",
        "..%5Coutside.png",
        "../story-other/near.png",
        "face.svg%00.png",
        ".hidden.png",
        ".private/note.png",
        "notes.txt",
        "deck.yaml",
        &whole,
    ]);
    let encoded = whole.replace('/', "%2F");
    paths.push(&encoded);
    #[cfg(unix)]
    for (link, to, asked) in [
        ("story/link.png", "outside.png", "link.png"),
        ("story/near", "story-other", "near/near.png"),
        ("story/notes.png", "story/notes.txt", "notes.png"),
        ("story/shown.png", "story/.hidden.png", "shown.png"),
    ] {
        std::os::unix::fs::symlink(desk.path(to), desk.path(link)).unwrap();
        paths.push(asked);
    }
    for path in paths {
        let reply = server.get(&format!("/deck/{path}"));
        assert_eq!(reply.status, 403, "{path}");
        assert!(!reply.body.contains("secret"));
    }
    for path in ["/deck/%252e%252e/outside.png", "/workbench/../../outside.png", "/../outside.png"]
    {
        assert_eq!(server.get(path).status, 404, "{path}");
    }
}

#[test]
fn only_the_playthroughs_that_were_used_last_are_kept() {
    let desk = gallery();
    let server = desk.serve("story --runs 10");
    let begin = || {
        format!(
            "/api/plays/{}",
            server.post("/api/plays", json!({})).json()["id"].as_str().unwrap()
        )
    };
    let [used, left] = [begin(), begin()];
    for _ in 0..31 {
        assert_eq!(server.get(&used).status, 200);
        begin();
    }
    assert_eq!([server.get(&used).status, server.get(&left).status], [200, 404]);
}
