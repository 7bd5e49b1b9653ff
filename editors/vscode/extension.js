const { workspace } = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

const LANGUAGES = [
  "glsl", "dreamshader", "javascript", "javascriptreact", "typescript", "typescriptreact",
  "html", "vue", "svelte", "astro",
];

let client;

exports.activate = () => {
  const command = workspace.getConfiguration("swizzle").get("path");
  const documentSelector = LANGUAGES.flatMap((language) => ["file", "untitled"].map((scheme) => ({ language, scheme })));
  client = new LanguageClient("swizzle", "Swizzle", { command, args: ["lsp"] }, { documentSelector });
  return client.start();
};

exports.deactivate = () => client?.stop();
