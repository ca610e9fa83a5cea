import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["dist"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "prefer-const": "error", "no-var": "error" } },
  { files: ["src/**"], languageOptions: { globals: { ...globals.browser, PROGRAM_BYTES: "readonly", SITE_FILES: "readonly", SITE_VERSION: "readonly" } } },
  { files: ["*.js"], languageOptions: { globals: globals.node } },
  { files: ["tests/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
