//===- Drawing.js - Boxes and arrows, laid out by dagre -------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Boxes are HTML, so that they take the focus and cut long text as any other
// element does. The arrows are an SVG picture beneath them.

const BOX_HEIGHT = 42, MIN_BOX_WIDTH = 130, MAX_BOX_WIDTH = 260;
const CHARACTER_WIDTH = 7.6, BOX_PADDING = 52;

const MIN_READABLE_ZOOM = 0.8;

const drawing = {
  zoom : 1,
  isZoomChosen : false,
  width : 0,
  height : 0,
  boxes : new Map(),
  shape : null
};

function boxFor(named, style, ...marks) {
  const {scope, base} = named.short;
  return html('div', {class : `box ${style}`, title : named.name},
              scope && html('div', {class : 'scope'}, html('bdi', {}, scope)),
              html('div', {class : 'base'}, base),
              html('div', {class : 'marks'}, marks));
}

/** A curve through `points`, which meets each along the direction of ranks. */
function curve(points, isVertical) {
  return points
      .map(({x, y}, index) => {
        if (!index)
          return `M${x} ${y}`;
        const last = points[index - 1];
        const midX = (last.x + x) / 2, midY = (last.y + y) / 2;
        return isVertical ? `C${last.x} ${midY} ${x} ${midY} ${x} ${y}`
                          : `C${midX} ${last.y} ${midX} ${y} ${x} ${y}`;
      })
      .join('');
}

/** An arrow for each style of the edge, side by side. */
function arrows(graph, id, isVertical) {
  const from = graph.node(id.v), to = graph.node(id.w),
        {points, titles} = graph.edge(id);
  const [along, across] = isVertical ? [ 'y', 'x' ] : [ 'x', 'y' ];
  const sign = Math.sign(to[along] - from[along]);
  const reach = (isVertical ? from.height : from.width) / 2;
  // An arrow stops short of a handle. One that runs back passes below them.
  const clear = (node, side) =>
      reach + (sign > 0 && node.box.querySelector(`.handle.${side}`) ? 11 : 0);
  // Dagre gives a point between each two ranks, and one in each rank that is
  // passed.
  const passed = points.slice(1, -1).filter((_, index) => index % 2);

  return [...titles ].map(([ style, title ], index) => {
    const shift = (sign > 0 ? 0 : 14) + 6 * (index - (titles.size - 1) / 2);
    const at = (point, forward, sideways = shift) => ({
      [along] : point[along] + sign * forward,
      [across] : point[across] + sideways
    });
    const tip = at(to, -clear(to, 'callers')), neck = at(tip, -7, 0);
    const line = [
      at(from, clear(from, 'callees')),
      ...passed.flatMap(point => [-reach, reach].map(
                            forward => at(point, forward, 4 * index))),
      neck
    ];
    const head = [ tip, at(neck, 0, 3.5), at(neck, 0, -3.5) ];
    return svg(
        'g', {class : style, 'data-from' : id.v, 'data-to' : id.w},
        svg('title', {}, title),
        svg('path', {class : `edge ${style}`, d : curve(line, isVertical)}),
        svg('polygon', {points : head.map(({x, y}) => `${x},${y}`).join(' ')}));
  });
}

function layOut(nodes, edges, isVertical) {
  const longest = Math.max(
      0, ...nodes.flatMap(
             node => [...node.box.querySelectorAll('.scope, .base')].map(
                 line => line.textContent.length)));
  const width = Math.round(Math.max(
      MIN_BOX_WIDTH,
      Math.min(MAX_BOX_WIDTH, longest * CHARACTER_WIDTH + BOX_PADDING)));
  const graph = new dagre.graphlib.Graph();
  graph.setGraph({
    rankdir : isVertical ? 'TB' : 'LR',
    nodesep : isVertical ? 20 : 10,
    edgesep : 8,
    ranksep : isVertical ? 36 : 90,
    marginx : 32,
    marginy : 20
  });
  const ids = new Map(nodes.map((node, index) => [node.key, `n${index}`]));
  for (const node of nodes)
    graph.setNode(ids.get(node.key), {width, height : BOX_HEIGHT, ...node});
  for (const {from, to, style, title} of edges.filter(edge => edge.from !==
                                                              edge.to)) {
    const ends = [ ids.get(from), ids.get(to) ];
    if (!graph.hasEdge(...ends))
      graph.setEdge(...ends, {titles : new Map()});
    if (!graph.edge(...ends).titles.has(style))
      graph.edge(...ends).titles.set(style, title);
  }
  if (nodes.length)
    dagre.layout(graph);
  return graph;
}

function setZoom(zoom) {
  const canvas = byId('canvas'),
        factor = Math.max(0.1, Math.min(2, zoom)) / drawing.zoom;
  const left = (canvas.scrollLeft + canvas.clientWidth / 2) * factor -
               canvas.clientWidth / 2;
  const top = (canvas.scrollTop + canvas.clientHeight / 2) * factor -
              canvas.clientHeight / 2;
  drawing.zoom *= factor;
  const style = byId('drawing').style;
  style.width = `${drawing.width * drawing.zoom}px`;
  style.height = `${drawing.height * drawing.zoom}px`;
  style.setProperty('--zoom', drawing.zoom);
  canvas.scrollTo(left, top);
}

function chooseZoom(zoom) {
  drawing.isZoomChosen = true;
  setZoom(zoom);
}

function fittingZoom() {
  const canvas = byId('canvas');
  return Math.min(1, (canvas.offsetWidth - 1) / drawing.width,
                  (canvas.offsetHeight - 1) / drawing.height);
}

/**
 * Shows `nodes`, each a key and a box, and `edges` between their keys. `shape`
 * names the picture: while it is the same, only the selection changes.
 */
function draw(
    {shape, build, selected, isVertical = false, select, onkey = () => false}) {
  const isNew = drawing.shape !== shape;
  const hadFocus = byId('canvas').contains(document.activeElement);
  if (isNew) {
    const {nodes, edges} = build();
    const graph = layOut(nodes, edges, isVertical);
    const {width = 0, height = 0} = graph.graph();
    const placed = graph.nodes().map(id => Object.assign(graph.node(id), {id}));
    for (const {box, id, x, y, width, height} of placed) {
      box.id = id;
      box.style.cssText = `left:${x - width / 2}px;top:${y - height / 2}px;` +
                          `width:${width}px;height:${height}px`;
    }
    Object.assign(drawing, {
      shape,
      width,
      height,
      boxes : new Map(placed.map(node => [node.key, node]))
    });
    replace('drawing',
            html('div', {},
                 svg('svg', {width, height},
                     graph.edges().map(id => arrows(graph, id, isVertical))),
                 placed.map(node => node.box)));
    setZoom(drawing.isZoomChosen ? drawing.zoom
                                 : Math.max(MIN_READABLE_ZOOM, fittingZoom()));
  }
  const current = drawing.boxes.get(selected);
  for (const node of drawing.boxes.values()) {
    node.box.classList.toggle('selected', node === current);
    node.box.tabIndex = node === current ? 0 : -1;
    node.box.onclick = node.activate || (() => select(node.key));
    node.box.ondblclick = node.activate ? null : () => go(hrefTo(node.key));
    node.box.onkeydown = event => onBoxKey(event, node, select, onkey);
  }
  for (const group of byId('drawing').querySelectorAll('g'))
    group.classList.toggle('near', Boolean(current) && [
      group.dataset.from, group.dataset.to
    ].includes(current.id));
  if (!current)
    return;
  if (hadFocus || document.activeElement === document.body)
    current.box.focus({preventScroll : true});
  const where = isNew ? 'center' : 'nearest';
  current.box.scrollIntoView({block : where, inline : where});
}

const DIRECTIONS = {
  ArrowLeft : [ 'x', 'y', -1 ],
  ArrowRight : [ 'x', 'y', 1 ],
  ArrowUp : [ 'y', 'x', -1 ],
  ArrowDown : [ 'y', 'x', 1 ],
};

/** The nearest box in the direction of an arrow key. */
function boxBeside(node, key) {
  const [along, across, sign] = DIRECTIONS[key];
  const distance = other => Math.abs(other[along] - node[along]) +
                            3 * Math.abs(other[across] - node[across]);
  return [...drawing.boxes.values() ]
      .filter(other => sign * (other[along] - node[along]) > 1)
      .sort((a, b) => distance(a) - distance(b))[0];
}

function onBoxKey(event, node, select, onkey) {
  if (event.altKey || event.ctrlKey || event.metaKey)
    return;
  if (event.key === 'Enter') {
    node.activate ? node.activate() : go(hrefTo(node.key));
  } else if (node.activate || !onkey(event.key, node.key)) {
    if (!DIRECTIONS[event.key])
      return;
    const next = boxBeside(node, event.key);
    if (next)
      next.box.focus();
    if (next && !next.activate)
      select(next.key);
  }
  event.preventDefault();
}

/** Dragging the background scrolls it, and the wheel with Control zooms. */
function enablePanning() {
  const canvas = byId('canvas');
  canvas.onpointerdown = event => {
    if (event.pointerType === 'mouse' && !event.button &&
        !event.target.closest('.box'))
      canvas.setPointerCapture(event.pointerId);
  };
  canvas.onpointermove = event => {
    if (canvas.hasPointerCapture(event.pointerId))
      canvas.scrollBy(-event.movementX, -event.movementY);
  };
  canvas.addEventListener('wheel', event => {
    if (!event.ctrlKey)
      return;
    event.preventDefault();
    chooseZoom(drawing.zoom * Math.exp(-event.deltaY / 500));
  }, {passive : false});
}
