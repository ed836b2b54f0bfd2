// The players and the ball. A body is measured in its own height: [forward, up, to the right].

const KITS = [
  { shirt: "#e5344f", shorts: "#b81f39", glow: "rgba(229, 52, 79, 0.85)" },
  { shirt: "#2f7df6", shorts: "#1b57c2", glow: "rgba(47, 125, 246, 0.85)" },
];
const SKIN = "#c08a5f";
const BALL_RADIUS = 0.16;
const STRIDE_METRES = 2.1;
const FULL_SPEED = 4; // metres a second, at which the stride is longest
const BOUNCES_PER_SECOND = 2.2;

// Where the right and left hands go, how low the player crouches, and where a held ball sits.
const STANCES = {
  run: {
    hands: [
      [0.06, 0.5, 0.15],
      [0.06, 0.5, -0.15],
    ],
    crouch: 0,
    swing: 1,
  },
  dribble: {
    hands: [
      [0.17, 0.5, 0.19],
      [0.12, 0.56, -0.2],
    ],
    crouch: 0.04,
  },
  shoot: {
    hands: [
      [0.12, 1.13, 0.05],
      [0.1, 1.08, -0.07],
    ],
    crouch: 0,
    ball: [0.11, 1.18, 0],
  },
  reach: {
    hands: [
      [0.06, 1.18, 0.12],
      [0.06, 1.18, -0.12],
    ],
    crouch: 0,
    ball: [0.07, 1.2, 0],
  },
  guard: {
    hands: [
      [0.08, 0.7, 0.42],
      [0.08, 0.7, -0.42],
    ],
    crouch: 0.08,
  },
  swipe: {
    hands: [
      [0.42, 0.5, 0.04],
      [-0.12, 0.55, -0.22],
    ],
    crouch: 0.1,
  },
  push: {
    hands: [
      [0.33, 0.7, 0.08],
      [0.33, 0.7, -0.08],
    ],
    crouch: 0.02,
    ball: [0.33, 0.7, 0],
  },
  brace: {
    hands: [
      [0.11, 0.66, -0.06],
      [0.11, 0.62, 0.06],
    ],
    crouch: 0.05,
  },
  call: {
    hands: [
      [0.04, 1.15, 0.18],
      [0.06, 0.5, -0.15],
    ],
    crouch: 0,
  },
  stumble: {
    hands: [
      [-0.15, 0.4, 0.3],
      [0.1, 0.7, -0.3],
    ],
    crouch: 0.2,
  },
};
// By the game's skill_state.
const STANCE_OF_SKILL = {
  2: "reach",
  3: "guard",
  4: "call",
  6: "guard",
  7: "push",
  8: "swipe",
  10: "reach",
  11: "push",
  12: "brace",
  13: "shoot",
  14: "swipe",
  17: "guard",
  20: "swipe",
  21: "guard",
  22: "reach",
  23: "shoot",
  24: "reach",
};

function armsOf(pose, holding) {
  return STANCES[pose.stunned ? "stumble" : (STANCE_OF_SKILL[pose.doing] ?? (holding ? "dribble" : "run"))];
}

function placeOn(figure, [forward, up, right]) {
  const [cos, sin] = [Math.cos(figure.facing), Math.sin(figure.facing)];
  return [
    figure.x + figure.height * (forward * cos + right * sin),
    figure.y + figure.height * up,
    figure.z + figure.height * (forward * sin - right * cos),
  ];
}

// The game keeps a held ball at the holder's feet, so the dribble is drawn here.
function heldBall(figure, pose, time) {
  const bounce = 0.07 + 0.37 * Math.abs(Math.sin(Math.PI * BOUNCES_PER_SECOND * time));
  const [x, y, z] = placeOn(figure, armsOf(pose, true).ball ?? [0.2, bounce, 0.2]);
  return { x, y, z };
}

function skeletonOf(figure) {
  const [from, to, share] = figure.arms;
  const effort = figure.y > 0.05 ? 0 : Math.min(figure.speed / FULL_SPEED, 1);
  const crouch = mix(from.crouch, to.crouch, share) + 0.02 * effort;
  const swing = mix(from.swing ?? 0, to.swing ?? 0, share) * effort;
  const lean = 0.06 * effort + crouch / 2;
  const limbs = [1, -1].map((side, limb) => {
    const phase = (2 * Math.PI * figure.run) / STRIDE_METRES + limb * Math.PI;
    const [step, lift] = [0.2 * effort * Math.sin(phase), 0.1 * effort * Math.max(0, Math.cos(phase))];
    const hand = from.hands[limb].map((value, axis) => mix(value, to.hands[limb][axis], share));
    hand[0] += lean - 0.15 * swing * Math.sin(phase);
    hand[1] += 0.08 * swing - crouch / 2;
    const shoulder = [lean, 0.79 - crouch, side * 0.1];
    const elbow = shoulder.map((value, axis) => (value + hand[axis]) / 2 + [-0.04, -0.03, side * 0.04][axis]);
    const hip = [0, 0.5 - crouch, side * 0.05];
    const foot = [step, 0.03 + lift, side * (0.07 + crouch)];
    const knee = [step / 2 + lift + crouch + 0.02, 0.28 + lift / 2 - crouch / 2, side * (0.07 + crouch / 2)];
    return { hand, elbow, shoulder, hip, knee, foot, toe: [step + 0.05, foot[1], foot[2]] };
  });
  return {
    limbs,
    waist: [0, 0.54 - crouch, 0],
    chest: [lean, 0.74 - crouch, 0],
    head: [lean * 1.3, 0.93 - crouch, 0],
  };
}

function paintFigure(pen, figure) {
  const kit = KITS[teamOf(figure.key)];
  const { limbs, waist, chest, head } = skeletonOf(figure);
  const at = (joint) => placeOn(figure, joint);
  const bone = (joints, colour, metres) => strokeLine(pen, joints.map(at), colour, metres);
  const arm = ({ shoulder, elbow, hand }) => {
    bone([shoulder, elbow, hand], "rgba(60, 30, 10, 0.5)", 0.145);
    bone([shoulder, elbow, hand], SKIN, 0.11);
  };
  const behind = (limb) => at(limb.elbow)[2] > at(chest)[2];
  limbs.filter(behind).forEach(arm);
  for (const { hip, knee, foot, toe } of limbs.toSorted((a, b) => at(b.knee)[2] - at(a.knee)[2])) {
    bone([knee, foot], "#a9744b", 0.13);
    bone([foot, toe], "#fafafa", 0.15);
    bone([hip, knee], kit.shorts, 0.22);
  }
  bone([waist, chest], kit.shirt, 0.41);
  bone(
    limbs.map((limb) => limb.shoulder),
    kit.shirt,
    0.17,
  );
  fillSphere(pen, at(head), 0.165, "#2a1c14");
  const towardsCamera = Math.sin(figure.facing) < 0.45;
  if (towardsCamera) fillSphere(pen, at([head[0] + 0.014, head[1] - 0.016, 0]), 0.14, SKIN);
  limbs.filter((limb) => !behind(limb)).forEach(arm);
}

function paintShadow(pen, { x, y, z }, radius) {
  fillShape(
    pen,
    arc([x, 0, z], radius / (1 + 0.15 * y), 0, 2 * Math.PI, 20),
    `rgba(20, 12, 4, ${0.26 / (1 + 0.4 * y)})`,
  );
}

function paintRing(pen, figure, colour) {
  strokeLine(pen, arc([figure.x, 0, figure.z], 0.62), colour, 0.07);
}

function paintBall(pen, ball, trail, time) {
  trail.slice(1).forEach((point, age) => {
    const fade = 1 - age / TRAIL_POINTS;
    const ends = [trail[age], point].map(({ x, y, z }) => [x, y, z]);
    strokeLine(pen, ends, `rgba(255, 226, 170, ${0.4 * fade})`, BALL_RADIUS * 1.3 * fade);
  });
  const { x, y, scale } = project(ball.x, Math.max(ball.y, BALL_RADIUS), ball.z);
  const radius = BALL_RADIUS * scale;
  const leather = pen.createRadialGradient(x - radius / 3, y - radius / 3, 1, x, y, radius);
  leather.addColorStop(0, "#ffab54");
  leather.addColorStop(1, "#e05e0c");
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.fillStyle = leather;
  pen.fill();
  for (const turn of [5 * time, 5 * time + Math.PI / 2]) {
    pen.moveTo(x + radius * Math.cos(turn), y + radius * Math.sin(turn));
    pen.ellipse(x, y, radius, radius * 0.3, turn, 0, Math.PI);
  }
  pen.lineWidth = 1;
  pen.strokeStyle = "#59230a";
  pen.stroke();
}
