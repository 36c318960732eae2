import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  { files: ["tests/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  {
    files: ["web/**", "bindings/wasm/**"],
    languageOptions: { globals: globals.browser },
    rules: {
      "no-restricted-syntax": [
        "error",
        {
          selector: "Identifier[name=/^(innerHTML|outerHTML|insertAdjacentHTML)$/]",
          message: "Users' text must stay text.",
        },
      ],
    },
  },
  {
    files: ["bindings/wasm/offline/*"],
    languageOptions: { globals: { BUILD: "readonly", FILES: "readonly" } },
  },
];
