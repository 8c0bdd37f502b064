import js from "@eslint/js";
import globals from "globals";

// `assets/pictures/older_scripts.d.ts` describes these.
const fromOlderScripts = { Slider: "readonly", unpack: "readonly", nodes: "readonly", edges: "readonly", network: "readonly" };

export default [js.configs.recommended, { languageOptions: { globals: { ...globals.browser, ...fromOlderScripts } } }];
