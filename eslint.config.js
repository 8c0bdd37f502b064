import js from "@eslint/js";
import globals from "globals";

// `assets/older_scripts.d.ts` and `assets/app/types.d.ts` describe these.
const names = [
  "Slider", "unpack", "showPanel", "showHeatmap", "showTogether", "spelledRank",
  "nodes", "edges", "network", "showTips", "showStops", "sliderIn", "graphIn", "Plotly",
];
const fromOlderScripts = Object.fromEntries(names.map((name) => [name, "readonly"]));

export default [js.configs.recommended, { languageOptions: { globals: { ...globals.browser, ...fromOlderScripts } } }];
