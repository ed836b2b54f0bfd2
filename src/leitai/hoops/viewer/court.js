// The hall, the floor and the basket.

const NIGHT = "#0c1222";
const PAINT = "#1d2b4f";
const CHALK = "rgba(255, 255, 255, 0.92)";
const RIM = "#ff6b2c";
const LINE_METRES = 0.06;
const APRON_METRES = 0.4; // between the players' limits and the painted boundary
const RIM_RADIUS = 0.3; // a little over life size, like the ball, so that both read on a phone
const LANE = { halfWidth: 2.45, length: 5.8, circle: 1.8, restricted: 1.25 };

// The same numbers every time, so that the planks and the crowd stay put when the window is resized.
function steadyRandom() {
  let state = 7;
  return () => (state = (state * 16807) % 2147483647) / 2147483647;
}

function boundsOf(court) {
  return {
    side: court.x_limit + APRON_METRES,
    near: court.z_min - APRON_METRES,
    far: court.z_max + APRON_METRES,
  };
}

function paintCrowd(pen, wall) {
  const random = steadyRandom();
  for (let row = 8; row >= 0; row--) {
    const [y, z] = [0.7 + row * 0.52, wall + 0.7 + row * 0.75];
    fillShape(pen, wallBox(-24, 24, y - 1.2, y + 0.1, z + 0.2), row % 2 ? "#121a30" : "#101729");
    for (let x = -22; x < 22; x += 0.62) {
      if (random() < 0.16) continue;
      const [seat, hue, dim] = [x + random() * 0.16, random() < 0.4 ? 348 : 218, row * 1.5];
      const shirt = `hsl(${hue} ${12 + random() * 30}% ${22 + random() * 12 - dim}%)`;
      strokeLine(
        pen,
        [
          [seat, y - 0.1, z],
          [seat, y + 0.2, z],
        ],
        shirt,
        0.42,
      );
      fillSphere(pen, [seat, y + 0.56, z], 0.13, `hsl(24 22% ${26 + random() * 14 - dim}%)`);
    }
  }
  const shade = pen.createLinearGradient(0, 0, 0, project(0, 0, wall).y);
  shade.addColorStop(0, NIGHT);
  shade.addColorStop(1, "rgba(12, 18, 34, 0.1)");
  pen.fillStyle = shade;
  pen.fillRect(0, 0, WIDTH, project(0, 0, wall).y);
}

function paintHoarding(pen, wall) {
  fillShape(pen, wallBox(-24, 24, 0, 0.9, wall), "#080c18");
  strokeLine(
    pen,
    [
      [-24, 0.9, wall],
      [24, 0.9, wall],
    ],
    "#33446f",
    0.04,
  );
  for (const x of [-12, -5, 5, 12]) {
    const spot = project(x, 0.42, wall);
    write(pen, "擂台  L E I T A I", spot.x, spot.y, { size: 16, colour: "#8394c2" });
  }
}

function paintPlanks(pen, { side, near, far }) {
  const random = steadyRandom();
  const planks = 64;
  fillShape(pen, floorBox(-side, side, near, far), "hsl(33 52% 62%)");
  for (let plank = 0; plank < planks; plank++) {
    const [left, right] = [mix(-side, side, plank / planks), mix(-side, side, (plank + 1) / planks)];
    for (let z = near; z < far;) {
      const end = Math.min(far, z + 1 + random() * 2.5);
      const wood = `hsl(${34 + random() * 3} ${58 + random() * 6}% ${70 + random() * 5}%)`;
      fillShape(pen, floorBox(left, right, z, end), wood);
      z = end;
    }
  }
}

function paintLines(pen, court, { side, near, far }) {
  const spot = [court.basket[0], 0, court.basket[2]];
  const corner = Math.acos(court.corner_x / court.arc_radius);
  const threes = [
    [court.corner_x, 0, far],
    ...arc(spot, court.arc_radius, -corner, corner - Math.PI, 96),
    [-court.corner_x, 0, far],
  ];
  const freeThrow = [0, 0, far - LANE.length];
  const lane = floorBox(-LANE.halfWidth, LANE.halfWidth, freeThrow[2], far);
  fillShape(pen, threes, "rgba(150, 84, 24, 0.16)");
  fillShape(pen, lane, "#2b3d69");
  const lines = [
    threes,
    lane,
    arc(freeThrow, LANE.circle, 0, -Math.PI),
    arc(spot, LANE.restricted, 0, -Math.PI),
    floorBox(-side, side, near, far),
  ];
  for (let dash = 0; dash < 7; dash++) {
    lines.push(
      arc(freeThrow, LANE.circle, ((2 * dash + 1) * Math.PI) / 15, ((2 * dash + 2) * Math.PI) / 15, 4),
    );
  }
  for (const z of [1.8, 2.7, 3.6, 4.5]) {
    for (const sign of [-1, 1])
      lines.push([0, 0.2].map((out) => [sign * (LANE.halfWidth + out), 0, far - z]));
  }
  for (const line of lines) strokeLine(pen, line, CHALK, LINE_METRES);
}

function paintLight(pen) {
  const light = pen.createRadialGradient(WIDTH / 2, 420, 60, WIDTH / 2, 420, 800);
  light.addColorStop(0, "rgba(255, 246, 224, 0.1)");
  light.addColorStop(0.5, "rgba(12, 18, 34, 0)");
  light.addColorStop(1, "rgba(12, 18, 34, 0.55)");
  pen.fillStyle = light;
  pen.fillRect(0, 0, WIDTH, HEIGHT);
}

// Everything that never moves.
function paintHall(pen, court) {
  const bounds = boundsOf(court);
  const wall = bounds.far + 2.2;
  pen.fillStyle = NIGHT;
  pen.fillRect(0, 0, WIDTH, HEIGHT);
  paintCrowd(pen, wall);
  fillShape(pen, floorBox(-24, 24, -1, wall), PAINT);
  paintHoarding(pen, wall);
  paintPlanks(pen, bounds);
  paintLines(pen, court, bounds);
  paintLight(pen);
  const foot = bounds.far + 1;
  const [, height, z] = court.basket;
  strokeLine(
    pen,
    [
      [0, 1, foot],
      [0, height - 0.2, foot],
      [0, height + 0.2, z + 0.5],
    ],
    "#56627f",
    0.18,
  );
  fillShape(pen, wallBox(-0.36, 0.36, 0, 1.7, foot - 0.1), "#141d38");
}

function paintBackboard(pen, court, shotClock) {
  const [x, y, z] = court.basket;
  const glass = wallBox(x - 1, x + 1, y - 0.2, y + 1, z + RIM_RADIUS + 0.12);
  const depth = glass[0][2];
  fillShape(pen, glass, "rgba(205, 225, 255, 0.22)");
  strokeLine(pen, glass, CHALK, 0.06);
  strokeLine(pen, wallBox(x - 0.34, x + 0.34, y, y + 0.5, depth), CHALK, 0.045);
  fillShape(pen, wallBox(x - 0.42, x + 0.42, y + 1.08, y + 1.7, depth), "#05070d");
  const face = project(x, y + 1.37, depth);
  const colour = shotClock <= 5 ? "#ff5a4f" : "#ffc247";
  if (shotClock > 0) write(pen, Math.ceil(shotClock), face.x, face.y, { size: 24, colour });
  strokeLine(pen, arc(court.basket, RIM_RADIUS, 0, Math.PI), RIM, 0.055);
}

// The net and the near half of the rim, which pass in front of the ball. `swish` runs from 1 down to 0.
function paintNet(pen, court, swish) {
  const [x, y, z] = court.basket;
  const cords = 10;
  const top = arc(court.basket, RIM_RADIUS, 0, 2 * Math.PI, cords);
  const sway = 0.08 * swish * Math.sin(swish * 18);
  const bottom = arc([x + sway, y - 0.5 - 0.2 * swish, z], RIM_RADIUS * 0.55, 0, 2 * Math.PI, cords);
  for (let cord = 0; cord < cords; cord++) {
    strokeLine(pen, [top[cord], bottom[(cord + 1) % cords], top[(cord + 2) % cords]], "#ffffffc0", 0.018);
  }
  strokeLine(pen, arc(court.basket, RIM_RADIUS, Math.PI, 2 * Math.PI), RIM, 0.06);
}
