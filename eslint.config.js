import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["target/", ".ci/", ".venv/"] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "prefer-const": "error",
      // Names from a rules file must stay text.
      "no-restricted-properties": ["error", { property: "innerHTML" }, { property: "insertAdjacentHTML" }],
    },
  },
  { files: ["**/tests/**", "benches/**"], languageOptions: { globals: globals.node } },
];
