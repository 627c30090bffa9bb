import js from "@eslint/js";

export default [
  js.configs.recommended,
  {
    // The page's scripts share one scope, so only the type checker knows which names are defined.
    rules: {
      "no-undef": "off",
      "no-unused-vars": ["error", { vars: "local" }],
      eqeqeq: "error",
      "prefer-const": "error",
    },
  },
  { files: ["src/**/*.js"], languageOptions: { sourceType: "script" } },
];
