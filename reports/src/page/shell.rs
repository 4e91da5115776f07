//! The frame of the page.

use super::Inputs;

macro_rules! built {
    ($name:literal) => {
        include_str!(concat!(env!("OUT_DIR"), "/", $name))
    };
}

pub(super) fn html(_: Inputs<'_>, data: &[(&str, String)]) -> String {
    let block = |name: &str, packed: &str| {
        format!("<script type=\"text/plain\" id=\"packed-{name}\">{packed}</script>\n")
    };
    let data: String = data.iter().map(|(name, packed)| block(name, packed)).collect();
    format!(
        r#"<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src {hashes}; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>storydeck</title>
<link rel="icon" href="data:,">
<style id="style">{style}</style>
</head>
<body>
<nav id="contents" aria-label="Contents"></nav>
<main>
</main>
{data}<!-- The next block holds, deflated:
{banner}
-->
{plotly}<script id="script">{script}</script>
</body>
</html>
"#,
        hashes = built!("hashes"),
        style = built!("page.css"),
        banner = built!("plotly.banner"),
        plotly = block("plotly", built!("plotly.packed")),
        script = built!("page.js"),
    )
}
