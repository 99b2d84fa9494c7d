// Run from the project's root.
import js from "@eslint/js";

const parsesMarkup = ["innerHTML", "outerHTML", "insertAdjacentHTML", "setHTMLUnsafe", "write", "srcdoc"];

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
      "no-restricted-properties": [
        "error",
        ...parsesMarkup.map((property) => ({ property, message: "Users' text must stay text." })),
      ],
    },
  },
  {
    // tsc finds undefined names in these too.
    files: ["lib/os/node/*.js", "packaging/npm/*.js"],
    languageOptions: { sourceType: "commonjs" },
    rules: { "no-undef": "off" },
  },
  {
    files: ["tests/external/pages/*.js"],
    languageOptions: { globals: { document: "readonly", Image: "readonly", OffscreenCanvas: "readonly" } },
  },
];
