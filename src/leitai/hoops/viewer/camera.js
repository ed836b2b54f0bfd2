// A fixed camera above the centre line, and drawing in court coordinates (metres; y is up).

const WIDTH = 1280;
const HEIGHT = 720;
const CAMERA = { y: 14.5, z: -14, pitch: (33 * Math.PI) / 180, focal: 1580, horizon: 416 };
const FONT = 'system-ui, "Noto Sans CJK SC", "PingFang SC", "Microsoft YaHei", sans-serif';

// Where a point falls on the picture, and how many pixels a metre covers there.
function project(x, y, z) {
  const [rise, reach] = [y - CAMERA.y, z - CAMERA.z];
  const [sin, cos] = [Math.sin(CAMERA.pitch), Math.cos(CAMERA.pitch)];
  const scale = CAMERA.focal / (reach * cos - rise * sin);
  return { x: WIDTH / 2 + x * scale, y: CAMERA.horizon - (rise * cos + reach * sin) * scale, scale };
}

function trace(pen, points) {
  pen.beginPath();
  for (const point of points) {
    const { x, y } = project(...point);
    pen.lineTo(x, y);
  }
}

function fillShape(pen, points, colour) {
  trace(pen, points);
  pen.fillStyle = colour;
  pen.fill();
}

function strokeLine(pen, points, colour, metres) {
  trace(pen, points);
  pen.lineCap = pen.lineJoin = "round";
  pen.lineWidth = metres * project(...points[0]).scale;
  pen.strokeStyle = colour;
  pen.stroke();
}

function fillSphere(pen, point, radius, colour) {
  const { x, y, scale } = project(...point);
  pen.beginPath();
  pen.arc(x, y, radius * scale, 0, 2 * Math.PI);
  pen.fillStyle = colour;
  pen.fill();
}

// A level arc, with angles from +x towards +z.
function arc([x, y, z], radius, from = 0, to = 2 * Math.PI, pieces = 48) {
  return Array.from({ length: pieces + 1 }, (_, piece) => {
    const angle = mix(from, to, piece / pieces);
    return [x + radius * Math.cos(angle), y, z + radius * Math.sin(angle)];
  });
}

function floorBox(left, right, near, far) {
  return [
    [left, 0, near],
    [right, 0, near],
    [right, 0, far],
    [left, 0, far],
    [left, 0, near],
  ];
}

function wallBox(left, right, low, high, z) {
  return [
    [left, low, z],
    [right, low, z],
    [right, high, z],
    [left, high, z],
    [left, low, z],
  ];
}

function write(pen, text, x, y, { size, colour, weight = 700, outline }) {
  pen.font = `${weight} ${size}px ${FONT}`;
  pen.textAlign = "center";
  pen.textBaseline = "middle";
  if (outline) {
    pen.lineWidth = size / 4;
    pen.lineJoin = "round";
    pen.strokeStyle = outline;
    pen.strokeText(text, x, y);
  }
  pen.fillStyle = colour;
  pen.fillText(text, x, y);
}
