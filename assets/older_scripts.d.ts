// What the modules use of the plain scripts in `assets/live/`, which a page loads before them.
interface SliderSpec {
  title: string;
  name: string;
}

declare class Slider {
  constructor(root: HTMLElement, spec: SliderSpec, on: { onMove(value: number): void; onRelease(): void });
  stops: number[];
  share(value: number): number;
  show(value: number): void;
  mark(frames: unknown[], top: number): void;
  stopSweep(): void;
}

declare function unpack(packed: string): Promise<unknown>;
declare function showPanel(root: HTMLElement, html: string, frame: object, look: object): Generator;
declare function showHeatmap(root: HTMLElement, layout: object, frame: object, look: object): Generator;
declare function showTogether(views: Generator[]): void;
declare function spelledRank(frame: object, place: number): string;

// And of the script in `assets/graph.html`.
interface GraphNode {
  id: number;
  shape: string;
  size: number;
  color: string;
  label: string;
  opacity?: number;
  font?: { color: string };
}

interface GraphLink {
  from: number;
  to: number;
  width: number;
  color: { color: string; opacity: number };
  hidden?: boolean;
}

declare const nodes: { get(): GraphNode[] };
declare const edges: { get(): GraphLink[] };
declare const network: { getPositions(): Record<number, { x: number; y: number }> };

// And of the scripts that the app loads before `assets/app/main.js`.
interface Window {
  ukxHub: { views: Map<string, { root: HTMLElement; draw(): void }>; isPreviewing?: boolean };
}

declare function showTips(root: HTMLElement): void;
declare function showStops(stops: Spec): void;
declare const sliderIn: Kind;
declare const graphIn: Kind;
