//! A writer's words stay text in each language.

use super::*;

const ODD: &str = r#"
title: 'A "deck" \'
qualities: {'a|b': false}
cards:
- {id: end, title: "two\nlines <b>#1;</b> &amp; `x` *y*", do: '`a|b` = true'}
- {id: 'say "hi" \', title: 'direction TB %% fa:fa-x $$1$$', when: '`a|b`', tags: 'x"]'}
"#;

#[test]
fn dot_escapes_what_graphviz_would_read() {
    let dot = deck(ODD).run("graph deck.yaml --group-by tag").exits(0).out;
    assert!(dot.starts_with("digraph ") && dot.ends_with("}\n"));
    for part in [
        r#"label="A \"deck\" \\";"#,
        r#"n0 [label="end\ntwo lines <b>#1;</b> &amp;amp; `x` *y*""#,
        r#"n1 [label="say \"hi\" \\\ndirection"#,
        r#"label="x\"]";"#,
        r#"n0 -> n1 [style=solid, label="sets \"a|b\""];"#,
    ] {
        assert_says(&dot, part);
    }
}

#[test]
fn mermaid_escapes_what_mermaid_would_read() {
    let chart = deck(ODD).run("graph deck.yaml --group-by tag --format mermaid").exits(0).out;
    let wanted = r##"flowchart LR
  subgraph g0 ["no tag"]
    n0("end<br>two lines #60;b#62;#35;1#59;#60;/b#62; #38;amp#59; #96;x#96; #42;y#42;")
  end
  subgraph g1 ["x#34;#93;"]
    n1("say #34;hi#34; #92;<br>direction#32;TB #37;#37; fa#58;fa-x #36;#36;1#36;#36;")
  end
  n0 -->|"sets #34;a#124;b#34;"| n1
"##;
    assert_eq!(chart, wanted);
}

#[test]
fn json_names_itself_first_and_keeps_every_character() {
    let ran = deck(ODD).run("graph deck.yaml --json");
    assert!(ran.out.starts_with(r#"{"storydeck":"graph","version":1,"#));
    let graph = ran.json();
    assert_eq!(ids(&graph["nodes"]), ["end", r#"say "hi" \"#]);
    assert_eq!(graph["nodes"][0]["title"], "two\nlines <b>#1;</b> &amp; `x` *y*");
}

#[test]
fn marks_are_in_words_as_well_as_colours() {
    for format in ["dot", "mermaid"] {
        let call = format!("graph cli/tests/faults/sold_key.yaml --check --format {format}");
        assert_eq!(in_repository(&call).exits(0).out.matches("(point of no return)").count(), 1);
    }
}
