//! Writes tables as ODS, which for plain cells is three small files in an archive.

use std::io::{Cursor, Write};

use quick_xml::escape::escape;
use zip::result::ZipResult;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use super::tables::Table;

const KIND: &str = "application/vnd.oasis.opendocument.spreadsheet";
const SCHEME: &str = "urn:oasis:names:tc:opendocument:xmlns";
const STYLES: &str = r#"<style:style style:name="head" style:family="table-cell"><style:text-properties fo:font-weight="bold"/></style:style><style:style style:name="body" style:family="table-cell"><style:table-cell-properties fo:wrap-option="wrap" style:vertical-align="top"/></style:style>"#;
/// Columns are as wide as one of this many styles, each a centimetre wider than the last.
const WIDTHS: usize = 15;

pub(super) fn file(tables: &[Table]) -> ZipResult<Vec<u8>> {
    let manifest = format!(
        r#"<manifest:manifest xmlns:manifest="{SCHEME}:manifest:1.0" manifest:version="1.2"><manifest:file-entry manifest:full-path="/" manifest:media-type="{KIND}"/><manifest:file-entry manifest:full-path="content.xml" manifest:media-type="text/xml"/></manifest:manifest>"#
    );
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    // The format asks for this first, and unpacked.
    archive.start_file(
        "mimetype",
        SimpleFileOptions::DEFAULT.compression_method(CompressionMethod::Stored),
    )?;
    archive.write_all(KIND.as_bytes())?;
    for (name, xml) in [("META-INF/manifest.xml", manifest), ("content.xml", content(tables))] {
        archive.start_file(
            name,
            SimpleFileOptions::DEFAULT.compression_method(CompressionMethod::Deflated),
        )?;
        write!(archive, r#"<?xml version="1.0" encoding="UTF-8"?>{xml}"#)?;
    }
    Ok(archive.finish()?.into_inner())
}

fn content(tables: &[Table]) -> String {
    let mut xml = format!(r#"<office:document-content xmlns:fo="{SCHEME}:xsl-fo-compatible:1.0""#);
    for name in ["office", "style", "table", "text"] {
        xml += &format!(r#" xmlns:{name}="{SCHEME}:{name}:1.0""#);
    }
    xml += &format!(r#" office:version="1.2"><office:automatic-styles>{STYLES}"#);
    for width in 1..=WIDTHS {
        xml += &format!(
            r#"<style:style style:name="w{width}" style:family="table-column"><style:table-column-properties style:column-width="{width}cm"/></style:style>"#
        );
    }
    xml += "</office:automatic-styles><office:body><office:spreadsheet>";
    for table in tables {
        xml += &format!(r#"<table:table table:name="{}">"#, table.name);
        for column in 0..table.header.len() {
            let width = (table.width(column) / 5 + 1).min(WIDTHS);
            xml += &format!(r#"<table:table-column table:style-name="w{width}"/>"#);
        }
        let body = table.rows.iter().map(|row| (row, "body"));
        for (row, style) in [(&table.header, "head")].into_iter().chain(body) {
            xml += "<table:table-row>";
            for (column, cell) in row.iter().enumerate() {
                xml += &format!(r#"<table:table-cell table:style-name="{style}""#);
                xml += &match table.number(column, cell) {
                    Some(_) => format!(r#" office:value-type="float" office:value="{cell}"/>"#),
                    None if cell.is_empty() => "/>".into(),
                    None => format!(
                        r#" office:value-type="string">{}</table:table-cell>"#,
                        paragraphs(cell)
                    ),
                };
            }
            xml += "</table:table-row>";
        }
        xml += "</table:table>";
    }
    xml + "</office:spreadsheet></office:body></office:document-content>"
}

/// Spaces that begin a line or follow another are dropped, unless they are spelt out.
fn paragraphs(cell: &str) -> String {
    let paragraph = |line: &str| {
        format!("<text:p>{}</text:p>", escape(line).replace("  ", "<text:s/><text:s/>"))
    };
    cell.split('\n').map(paragraph).collect::<String>().replace("<text:p> ", "<text:p><text:s/>")
}
