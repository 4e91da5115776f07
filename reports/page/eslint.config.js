import js from "@eslint/js";
import globals from "globals";

const markup = ["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
  property,
  message: "A writer's text must stay text: build elements with dom.js.",
}));

// What build.rs cannot link.
const unlinked = [
  "ImportDefaultSpecifier",
  "ImportNamespaceSpecifier",
  "ExportDefaultDeclaration",
  "ExportSpecifier",
  "ExportNamedDeclaration > VariableDeclaration[kind!='const']",
];

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: { ...globals.browser, Plotly: "readonly" } },
    rules: { eqeqeq: ["error", "smart"], "no-var": "error", "prefer-const": "error" },
  },
  {
    files: ["*.js"],
    ignores: ["eslint.config.js"],
    rules: { "no-restricted-properties": ["error", ...markup], "no-restricted-syntax": ["error", ...unlinked] },
  },
  { files: ["components/*.js", "export/*.js", "workbench/*.js"], rules: { "no-restricted-properties": ["error", ...markup] } },
  // The components ship on their own.
  { files: ["components/*.js"], rules: { "no-restricted-imports": ["error", { patterns: [{ regex: "^(?!\\./[^/]+$)" }] }] } },
  { files: ["tests/*.js"], languageOptions: { globals: globals.node } },
];
