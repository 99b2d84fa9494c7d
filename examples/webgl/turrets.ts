// The game of ../embedding/turrets.c, step for step: 200 turrets sweep their flamethrowers, in the colours of two
// teams. In mid-fight the frames get slow, and the governor sheds detail until they fit again.
import {
  type Definition, type Instance, type Mesh, type Runtime, type Scene, type View, formatHash,
} from "fxgate/runtime";

const COLUMNS = 20;
const TURRETS = 200;
const FRAMES = 900;
const MOST_PARTICLES = 8000;
export const WORLD = { width: 1920, height: 1080 };
/** The path goes into the recording, so it starts at the recording's folder, examples/scenes. */
export const JET = "effects/jet.fx.json";

/** Stands in for your clock, so that every run is the same. A game passes the time that its last frame took. */
function frameMs(frame: number, quads: number): number {
  const restOfTheGame = frame >= 200 && frame < 400 ? 11000 : 4000;
  return (restOfTheGame + 2 * quads) / 1000;
}

export class Turrets {
  readonly scene: Scene;
  readonly mesh: Mesh;
  private readonly jets = new Array<Instance>(TURRETS).fill(0);
  private frame = 0;
  private stage = -1;

  constructor(runtime: Runtime, jet: Definition, private readonly print: (line: string) => void) {
    const profile = {
      ...runtime.profile("desktop"),
      particles: MOST_PARTICLES, particlePool: MOST_PARTICLES, cost: { base: 4, particle: 0.0015 },
    };
    const effects = [{ path: JET, definition: jet, pooled: TURRETS }];
    this.scene = runtime.createScene({ effects, profile, record: true });
    this.scene.camera(0, 0, WORLD.width, WORLD.height, 480);
    this.mesh = runtime.createMesh(MOST_PARTICLES);
  }

  /** Plays one frame into the mesh. False after the last. */
  step(view?: View): boolean {
    const { scene, mesh } = this;
    const frame = this.frame++;
    for (let turret = 0; turret < TURRETS; ++turret) this.workTurret(turret, frame);
    const shown = scene.update(1 / 60, frameMs(frame, mesh.quads));
    // A game with a tighter quota would draw shown.sprites too.
    scene.draw(mesh, view);

    if (shown.stage !== this.stage)
      this.print(`frame ${shown.frame}: stage ${shown.stage}, ${mesh.quads} quads in ${mesh.batches.length} batches`);
    this.stage = shown.stage;
    if (shown.frame < FRAMES) return true;
    this.print(`${formatHash(shown.logicHash)}  turrets.scene.json#logic`);
    this.print(`${formatHash(shown.presentationHash)}  turrets.scene.json#presentation`);
    return false;
  }

  private workTurret(turret: number, frame: number): void {
    const { scene, jets } = this;
    const column = turret % COLUMNS;
    const row = Math.floor(turret / COLUMNS);
    // They open fire one after the other, and again whenever their jet has played out.
    if (frame < Math.floor(turret / 3)) return;
    if (!scene.alive(jets[turret])) {
      jets[turret] = scene.spawn(JET, { x: 96 * column - 912, y: 96 * row - 432, scale: 0.5 });
      if (column < COLUMNS / 2) scene.tint(jets[turret], 0.3, 1, 4);
    }
    // A turret turns in steps of 6 degrees. Calls that change nothing are not recorded.
    scene.aim(jets[turret], (37 * turret + frame - frame % 6) % 360);
  }
}
