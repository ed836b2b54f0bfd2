// A game's frames, and the scene at any moment between two of them.
// It reads only the record, which names its own fields, so it needs to know nothing of the rules.

const TEAM_SIZE = 3;
const BALL = { loose: 2, shot: 3, held: 4, pass: 5 };
const TRAIL_SECONDS = 0.3;
const TRAIL_POINTS = 8;

const teamOf = (key) => Math.floor(key / TEAM_SIZE);
const mix = (from, to, share) => from + (to - from) * share;
const named = (fields, values) => Object.fromEntries(fields.map((field, place) => [field, values[place]]));

function mixAngles(from, to, share) {
  return from + Math.atan2(Math.sin(to - from), Math.cos(to - from)) * share;
}

class Timeline {
  // With `swapped`, the teams change places and the court is mirrored, so nothing tells which was at home.
  constructor(record, swapped = false) {
    this.record = record;
    this.swapped = swapped;
    this.tick = record.tick;
    this.court = record.court;
    this.players = record.players.map((_, key) => record.players[this.shown(key)]);
    this.frames = [];
    this.events = [];
    this.extend(record);
  }

  get duration() {
    return (this.frames.length - 1) * this.tick;
  }

  shown(key) {
    return this.swapped && key >= 0 ? (key + TEAM_SIZE) % (2 * TEAM_SIZE) : key;
  }

  extend({ frames, poses, events }) {
    frames.forEach((values, place) => this.frames.push(this.readFrame(values, poses[place])));
    for (const event of events) {
      if (event.kind === "restart") this.frames[event.frame].cut = true;
      const [player, target] = [this.shown(event.player), this.shown(event.target)];
      this.events.push({ ...event, player, target, time: event.frame * this.tick });
    }
  }

  readFrame(values, poses) {
    const frame = named(this.record.frame_fields, values);
    const side = this.swapped ? -1 : 1;
    frame.score = this.swapped ? [frame.away, frame.home] : [frame.home, frame.away];
    frame.holder = this.shown(frame.holder);
    if (this.swapped && frame.possession >= 0) frame.possession = 1 - frame.possession;
    frame.ball = { x: side * frame.ball_x, y: frame.ball_y, z: frame.ball_z };
    frame.poses = poses.map((_, key) => {
      const pose = named(this.record.pose_fields, poses[this.shown(key)]);
      pose.x *= side;
      if (this.swapped) pose.facing = Math.PI - pose.facing;
      const before = this.frames.at(-1)?.poses[key];
      pose.run = before ? before.run + Math.hypot(pose.x - before.x, pose.z - before.z) : key;
      pose.speed = before ? (pose.run - before.run) / this.tick : 0;
      return pose;
    });
    return frame;
  }

  // The frames on either side of a time, and how far it lies between them.
  around(time) {
    const place = Math.min(Math.max(time / this.tick + 1e-6, 0), this.frames.length - 1);
    const before = this.frames[Math.floor(place)];
    const after = this.frames[Math.floor(place) + 1];
    return after && !after.cut ? [before, after, place % 1] : [before, before, 0];
  }

  figureAt(time, key) {
    const [before, after, share] = this.around(time);
    const [from, to] = [before.poses[key], after.poses[key]];
    const figure = { ...from, key, height: this.players[key].stature / 100 };
    for (const field of ["x", "y", "z", "run"]) figure[field] = mix(from[field], to[field], share);
    figure.speed = before.cut ? 0 : mix(from.speed, to.speed, share);
    figure.facing = mixAngles(from.facing, to.facing, share);
    figure.arms = [armsOf(from, before.holder === key), armsOf(to, after.holder === key), share];
    return figure;
  }

  ballAt(time) {
    const [before, after, share] = this.around(time);
    const [from, to] = [before, after].map((frame) =>
      frame.holder >= 0
        ? heldBall(this.figureAt(time, frame.holder), frame.poses[frame.holder], time)
        : frame.ball,
    );
    return { x: mix(from.x, to.x, share), y: mix(from.y, to.y, share), z: mix(from.z, to.z, share) };
  }

  trailAt(time) {
    const flying = (moment) => [BALL.shot, BALL.pass].includes(this.around(moment)[0].ball_status);
    const moments = Array.from({ length: TRAIL_POINTS }, (_, n) => time - (n * TRAIL_SECONDS) / TRAIL_POINTS);
    return flying(time) ? moments.filter(flying).map((moment) => this.ballAt(moment)) : [];
  }

  sceneAt(time) {
    const [frame] = this.around(time);
    return {
      time,
      frame,
      figures: frame.poses.map((_, key) => this.figureAt(time, key)),
      ball: this.ballAt(time),
      trail: this.trailAt(time),
      recent: this.events.filter((event) => event.time <= time && time < event.time + POPUP_SECONDS),
    };
  }
}
