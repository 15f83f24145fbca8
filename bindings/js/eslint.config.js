import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["**/dist", "target"] },
  js.configs.recommended,
  { languageOptions: { globals: { ...globals.browser, ...globals.node } } },
];
