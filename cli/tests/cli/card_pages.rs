//! The report's section on the cards. What it shows is tested in a browser, in `reports/page/tests`.

use crate::*;

#[test]
fn threads_change_no_byte_of_what_the_page_knows_of_cards() {
    let desk = Desk::new();
    let with = |threads: u32| {
        let line = format!("sim {CORNERS} --runs 200 --turns 40 --threads {threads} --out");
        Ran::of(command(repository(), &line).arg(desk.path("out"))).exits(0);
        let page = desk.read("out/report.html");
        let (_, rest) = page.split_once("id=\"packed-cards\">").unwrap();
        rest[..rest.find('<').unwrap()].to_owned()
    };
    let alone = with(1);
    assert!(alone.len() > 1000 && alone == with(4));
}
