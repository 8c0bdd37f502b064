// What the components of one page know of each other.
const hub = (window.ukxHub ??= { views: new Map(), sliders: new Set(), tracks: new Map() });
