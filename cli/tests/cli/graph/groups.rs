//! How a large deck is grouped.

use super::*;

#[test]
fn a_small_deck_is_shown_whole() {
    let graph = in_repository(&format!("graph {EXAMPLE} --json")).json();
    assert_eq!(graph["grouped_by"], Value::Null);
    assert_eq!(item(&graph["nodes"], "piano")["title"], "The piano");
    assert!(edges(&graph).contains(&"quarrel -> lamp: choice write sets invited".into()));
}

#[test]
fn cards_are_grouped_by_whatever_tells_most() {
    let by = |card: &dyn Fn(usize) -> String| {
        let yaml =
            format!("qualities: {{at: {{values: [p0, p1, p2, p3]}}}}\ncards:\n{}", many(80, card));
        let graph = graph(&yaml, "--collapse");
        (graph["grouped_by"].as_str().unwrap().to_owned(), ids(&graph["nodes"]).join(", "))
    };
    let wanted = |by: &str, names: &str| (by.to_owned(), names.to_owned());
    assert_eq!(
        by(&|it| format!("id: c{it}, when: at == p{}", it % 4)),
        wanted("at", "p0, p1, p2, p3")
    );
    assert_eq!(by(&|it| format!("id: c{it}, tags: t{}", it % 3)), wanted("tag", "t0, t1, t2"));
    assert_eq!(by(&|it| format!("id: a{}_{it}", it % 2)), wanted("prefix", "a0, a1"));
    assert_eq!(
        by(&|it| format!("id: c{it}")),
        wanted("order", "c0 to c29, c30 to c59, c60 to c79")
    );
}

/// Three files of `size` cards, of which each waits for the one before.
fn chapters(size: usize) -> Desk {
    let files = ["a.yaml", "b.yaml", "late/c.yaml"].into_iter().enumerate();
    files.fold(Desk::new(), |desk, (file, name)| {
        let card = |it| match file * size + it {
            0 => "id: c0".into(),
            it => format!("id: c{it}, when: played(c{})", it - 1),
        };
        desk.with(&format!("story/{name}"), &format!("cards:\n{}", many(size, card)))
    })
}

#[test]
fn groups_are_joined_where_their_cards_are_and_one_can_be_opened() {
    let desk = chapters(30);
    let wanted = ["a -> b: c29 → c30: is played", "b -> late/c: c59 → c60: is played"];
    assert_eq!(edges(&desk.run("graph story --json --collapse").json()), wanted);

    let one = desk.run("graph story --json --group b").json();
    assert_eq!((ids(&one["nodes"]).len(), edges(&one).len()), (32, 31));
    assert_eq!(item(&one["nodes"], "c60")["group"], "late/c");
}

#[test]
fn a_picture_of_too_many_cards_is_collapsed_unless_asked_not_to_be() {
    let desk = chapters(101);
    let lines = |ran: &Ran| ran.out.matches(" -> ").count();
    let collapsed = desk.run("graph story").exits(0);
    assert_says(&collapsed.err, "--expand");
    let expanded = desk.run("graph story --expand").exits(0);
    assert_eq!((lines(&collapsed), lines(&expanded)), (2, 302));
    assert_eq!(expanded.out.matches("subgraph cluster_").count(), 3);
}
