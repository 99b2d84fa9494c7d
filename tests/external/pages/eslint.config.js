// Run from the project's root.
import process from "node:process";

import js from "@eslint/js";
import typescript from "typescript-eslint";

const parsesMarkup = ["innerHTML", "outerHTML", "insertAdjacentHTML", "setHTMLUnsafe", "write", "srcdoc"];
const message = "Users' text must stay text.";
const noMarkup = ["error", ...parsesMarkup.map((property) => ({ property, message }))];
const markupName = `/^(${[...parsesMarkup, "dangerouslySetInnerHTML"].join("|")})$/i`;
const editorFiles = ["lib/editor/web/**/*.{ts,tsx}"];

function typeChecked(files, project) {
  return [
    ...typescript.configs.recommendedTypeChecked.map((config) => ({ ...config, files })),
    { files, languageOptions: { parserOptions: { project, tsconfigRootDir: process.cwd() } } },
  ];
}

export default [
  js.configs.recommended,
  {
    rules: {
      eqeqeq: "error",
      "max-len": ["error", 120],
      "no-eval": "error",
      "no-new-func": "error",
      "no-var": "error",
      "prefer-const": "error",
      semi: "error",
    },
  },
  {
    // These files are joined into one script, and share its scope. tsc finds undefined names among them.
    files: ["lib/report/pages/web/*.js"],
    languageOptions: { sourceType: "script" },
    rules: {
      "no-undef": "off",
      "no-unused-vars": ["error", { vars: "local" }],
      "no-restricted-properties": noMarkup,
    },
  },
  ...typeChecked(editorFiles, "lib/editor/web/tsconfig.json"),
  {
    files: editorFiles,
    rules: {
      "no-restricted-properties": noMarkup,
      // Preact sets any attribute that names a property of the element.
      "no-restricted-syntax": [
        "error",
        { selector: `JSXAttribute[name.name=${markupName}]`, message },
        { selector: `Property[key.name=${markupName}][key.name!="write"]`, message },
      ],
    },
  },
  ...typeChecked(["examples/shaders/*.ts"], "tests/external/creator-types/tsconfig.json"),
  ...typeChecked(["examples/webgl/*.ts"], "tests/external/pages/tsconfig.webgl.json"),
  ...typeChecked(["packaging/npm/runtime/src/*.ts"], "packaging/npm/runtime/tsconfig.json"),
  {
    // tsc finds undefined names in these too.
    files: ["lib/os/node/*.js", "lib/editor/bundle.js", "packaging/npm/**/*.js"],
    languageOptions: { sourceType: "commonjs" },
    rules: { "no-undef": "off" },
  },
  {
    files: ["tests/external/pages/*.js", "tests/external/desks/runtime/*.js"],
    languageOptions: {
      globals: { document: "readonly", Image: "readonly", OffscreenCanvas: "readonly", WebAssembly: "readonly" },
    },
  },
];
