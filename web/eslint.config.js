import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { rules: { curly: "error" } },
  { languageOptions: { globals: globals.browser } },
  {
    files: ["site/*.js"],
    languageOptions: {
      globals: {
        VERSION: "readonly",
        FILES: "readonly",
        wasm_bindgen: "readonly",
      },
    },
  },
  {
    files: ["test/*.js", "race.js"],
    languageOptions: { globals: globals.node },
  },
];
