/** An action's name and its arguments, as `ui/actions/registry.py` takes them. */
type Message = unknown[];

/** What Python sends for a control: see `ui/widgets/inputs.py`, where each kind has a function. */
type Spec = Record<string, any>;

/** It builds a control inside `root`, and returns the function that shows each new spec. */
type Kind = (root: HTMLElement, removed: AbortSignal) => (spec: Spec) => void;

/** What Streamlit gives a component's script. */
interface Mounting {
  data: Spec;
  parentElement: ShadowRoot;
  setStateValue(name: string, value: unknown): void;
}

interface Window {
  ukx: { mount(mounting: Mounting): void; send(message: Message): number; isWaiting(): boolean };
}

// What `plot.js` uses of plotly.js.
interface PlotlyElement extends HTMLDivElement {
  on(name: string, hear: (event: { points: { customdata?: string; id?: string }[]; range?: object }) => void): void;
}

declare const Plotly: { react(root: HTMLElement, data: object[], layout: object, config: object): Promise<void> };
