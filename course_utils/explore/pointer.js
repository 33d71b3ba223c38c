// The browser's half of pointer.py. Positions are fractions of the Axes, from its lower left.

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowDown: [0, -1], ArrowUp: [0, 1] };
const KEY_STEP = 1 / 40;

const percent = (fraction) => `${100 * fraction}%`;
const clamp = (fraction) => Math.min(1, Math.max(0, fraction));

function render({ model, el }) {
  const drag = model.get("drag");
  const keys = drag ? "hold Shift to draw" : "Enter clicks";
  const [left, bottom, width, height] = model.get("bounds").map(percent);

  const sheet = Object.assign(document.createElement("div"), {
    className: "course-pointer",
    tabIndex: 0,
    role: "application",
    ariaLabel: `${model.get("label")} Arrow keys move the cursor; ${keys}.`,
  });
  sheet.dataset.lmSuppressShortcuts = true; // or JupyterLab takes the arrow keys
  sheet.style.cssText = "position: absolute; cursor: crosshair; user-select: none";
  Object.assign(sheet.style, { left, bottom, width, height, touchAction: drag ? "none" : "auto" });

  const cursor = document.createElement("div");
  cursor.style.cssText = `position: absolute; width: 12px; height: 12px; margin: -8px;
    border: 2px solid black; border-radius: 50%; outline: 1px solid white; pointer-events: none`;
  cursor.hidden = true;
  sheet.append(cursor);
  el.style.position = "relative";
  el.append(sheet);

  let position = [0.5, 0.5];
  let points = null; // the stroke under way

  // The whole stroke is sent each time, so a busy kernel may skip updates and lose nothing.
  function extend() {
    const number = (model.get("stroke").number ?? 0) + (points ? 0 : 1);
    points = [...(points ?? []), position];
    model.set("stroke", { number, points });
    model.save_changes();
  }

  function begin() {
    points = null;
    extend();
  }

  function follow(event) {
    const box = sheet.getBoundingClientRect();
    position = [(event.clientX - box.left) / box.width, (box.bottom - event.clientY) / box.height];
    position = position.map(clamp);
  }

  function showCursor() {
    cursor.hidden = false;
    Object.assign(cursor.style, { left: percent(position[0]), bottom: percent(position[1]) });
  }

  sheet.onpointerdown = (event) => {
    if (event.button !== 0) return;
    cursor.hidden = true;
    sheet.setPointerCapture(event.pointerId);
    follow(event);
    begin();
  };
  sheet.onpointermove = (event) => {
    if (!drag || !sheet.hasPointerCapture(event.pointerId)) return;
    follow(event);
    extend();
  };
  sheet.onpointerup = sheet.onkeyup = (event) => {
    if (!event.shiftKey) points = null;
  };
  sheet.onfocus = () => sheet.matches(":focus-visible") && showCursor();
  sheet.onblur = () => (cursor.hidden = true);
  sheet.onkeydown = (event) => {
    if (event.key in ARROWS) {
      const drawing = drag && event.shiftKey;
      if (drawing && !points) begin();
      position = position.map((at, axis) => clamp(at + KEY_STEP * ARROWS[event.key][axis]));
      if (drawing) extend();
    } else if (event.key === "Enter" || event.key === " ") {
      begin();
    } else {
      return;
    }
    showCursor();
    event.preventDefault();
    event.stopPropagation();
  };
}

export default { render };
