import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import ts from "typescript-eslint";

export default defineConfig(
  { ignores: ["dist", "build", "golf/office.js", "python", "test/fixtures"] },
  js.configs.recommended,
  ts.configs.strict,
  {
    files: ["**/*.{js,mjs,cjs}"],
    languageOptions: {
      globals: Object.fromEntries(
        ["process", "console", "Buffer", "setTimeout", "setInterval", "require", "module"].map(
          (name) => [name, "readonly"],
        ),
      ),
    },
    rules: { "@typescript-eslint/no-require-imports": "off" },
  },
  {
    files: ["{src,bench,scripts}/**/*.{ts,tsx}"],
    extends: [ts.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      eqeqeq: "error",
      "@typescript-eslint/no-unused-vars": ["error", { argsIgnorePattern: "^_" }],
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
    },
  },
  {
    // These round differently from engine to engine, so `escape2` has its own in arithmetic.ts.
    files: ["src/maze/agent/**/*.ts"],
    rules: {
      "no-restricted-syntax": [
        "error",
        "BinaryExpression[operator='**']",
        "MemberExpression[object.name='Math'][property.name=/^(exp|log|pow|hypot|cbrt|a?(sin|cos|tan))/]",
      ],
    },
  },
  { files: ["test/**"], rules: { "@typescript-eslint/no-non-null-assertion": "off" } },
);
