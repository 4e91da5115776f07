//! Reads `languages`, and keeps each text as it was written for those who translate it.

use std::path::Path;

use storydeck_engine::internal::model::{Name, Part, Text, is_same_language};

use super::{Reader, agree, keys};
use crate::language::{Format, Translated, Written, code_fault};
use crate::tree::Node;

impl Reader<'_> {
    pub(super) fn languages(&mut self, node: &Node) {
        let Some(fields) = self.fields(node, &keys::LANGUAGES) else { return };
        self.script.is_declared = true;
        let source = self.required(&fields, "source").and_then(|it| self.name(it, "source"));
        if let Some(Name { text, span }) = source.filter(|code| self.is_code(code)) {
            agree(&mut self.script.source, Some(text), "source", span, self.diagnostics);
        }
        if let Some(node) = fields.get("qualities") {
            let names = self.names(node, "qualities");
            self.script.qualities.extend(names);
        }
        let files = fields.get("translations");
        let files = files.map(|it| self.named(it, "translations", "{fr: fr.po}"));
        for (code, node) in files.unwrap_or_default() {
            let Some(file) = self.name(node, &code.text).filter(|_| self.is_code(&code)) else {
                continue;
            };
            let folder = self.source.path.parent().unwrap_or(Path::new(""));
            // A deck that was written on Windows must load everywhere.
            let path = folder.join(file.text.replace('\\', "/"));
            let mut earlier = self.script.translations.iter();
            if Format::of(&path).is_none() {
                let hint = format!("name it as in `{0}.po` or `{0}.csv`", code.text);
                self.error("bad-value", file.span, "a translation is a .po or .csv file", hint);
            } else if let Some(first) =
                earlier.find(|it| is_same_language(&it.code, &code.text) || it.path == path)
            {
                let twice = if first.path == path { file } else { code };
                self.repeated(&twice.text, twice.span, first.span.unwrap_or_default());
            } else {
                let (code, span) = (code.text.into(), Some(file.span));
                self.script.translations.push(Translated { code, path, span, text: None });
            }
        }
    }

    fn is_code(&mut self, code: &Name) -> bool {
        let fault = code_fault(&code.text);
        if let Some((message, hint)) = &fault {
            self.error("bad-value", code.span, message, *hint);
        }
        fault.is_none()
    }

    /// Makes `text`, which was read from these words of the node, a line that can be translated.
    pub(super) fn line(&mut self, node: &Node, words: &str, mut text: Text) -> Text {
        if self.script.keeps_texts {
            text.0.push(Part::Line(self.script.written.len() as u32));
            let (span, bindings) = (self.span(node), self.typed.bindings());
            self.script.written.push(Written { words: words.into(), span, bindings });
        }
        text
    }
}
