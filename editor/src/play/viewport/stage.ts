// The 3D view: a floor, a camera that orbits the character and goes with it, its bones and its path.

import * as THREE from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';

import { themeColor } from '../../theme/theme';
import type { Cast, Pair, PosePicture, Triple } from '../protocol';
import type { Figure } from './figure';
import { Lines } from './lines';
import type { Shown } from './options';

/** The floor's cells along each side. */
const cells = 24;

export function jointPlace({ joints }: PosePicture, joint: number): Triple {
  const at = (axis: number): number => joints[16 * joint + 12 + axis] ?? 0;
  return [at(0), at(1), at(2)];
}

function setPoints(
  object: { geometry: { dispose: () => void }; frustumCulled: boolean },
  points: readonly Triple[],
): void {
  object.geometry.dispose();
  object.geometry = new THREE.BufferGeometry().setAttribute(
    'position',
    new THREE.Float32BufferAttribute(points.flat(), 3),
  );
  object.frustumCulled = false;
}

export class Stage {
  /** The character's greatest extent, in metres. */
  size = 1;
  /** Whether the camera goes with the character, as it does unless that is being dragged. */
  private follows = true;
  private readonly renderer: THREE.WebGLRenderer;
  private readonly camera = new THREE.PerspectiveCamera(35);
  private readonly controls: OrbitControls;
  private readonly scene = new THREE.Scene();
  private readonly character = new THREE.Group();
  private readonly floor = new THREE.GridHelper(cells, cells, 'white', 'white');
  private readonly bones = new THREE.LineSegments(
    undefined,
    new THREE.LineBasicMaterial({ depthTest: false }),
  );
  private readonly joints = new THREE.Points(
    undefined,
    new THREE.PointsMaterial({ size: 4, sizeAttenuation: false, depthTest: false }),
  );
  private readonly path = new THREE.Line(undefined, new THREE.LineBasicMaterial({ depthTest: false }));
  private readonly lines = new Lines();
  private figure: Figure | null = null;
  private isFramed = false;
  private screen: Pair = [1, 1];

  constructor(canvas: HTMLCanvasElement, orbited: () => void) {
    this.renderer = new THREE.WebGLRenderer({ canvas, antialias: true, alpha: true });
    this.controls = new OrbitControls(this.camera, canvas);
    this.controls.listenToKeyEvents(canvas);
    this.controls.addEventListener('change', orbited);
    const lamp = new THREE.DirectionalLight('white', 1.8);
    lamp.position.set(-1, 1.5, 2);
    this.camera.add(lamp, lamp.target);
    this.bones.renderOrder = this.joints.renderOrder = 1;
    this.path.renderOrder = -1;
    this.floor.renderOrder = -2;
    Object.assign(this.floor.material, { transparent: true, opacity: 0.55 });
    this.character.add(this.bones, this.joints);
    this.scene.add(
      this.camera,
      this.character,
      this.floor,
      this.path,
      new THREE.HemisphereLight('white', 'gray', 1.5),
    );
  }

  /** Takes the theme's colours. */
  paint(): void {
    this.floor.material.color.set(themeColor('--line-strong'));
    this.bones.material.color.set(themeColor('--warning'));
    this.joints.material.color.set(themeColor('--warning'));
    this.lines.paint();
    this.path.material.color.set(themeColor('--live'));
  }

  resize(screen: Pair): void {
    this.screen = [Math.max(screen[0], 1), Math.max(screen[1], 1)];
    this.renderer.setDrawingBufferSize(...this.screen, devicePixelRatio);
    this.camera.aspect = this.screen[0] / this.screen[1];
    this.camera.updateProjectionMatrix();
  }

  setFigure(figure: Figure): void {
    this.figure?.removeFromParent().release();
    this.character.add((this.figure = figure));
  }

  draw(pose: PosePicture, cast: Cast, shown: Shown): void {
    const moved = new THREE.Vector3(...pose.position).sub(this.character.position);
    this.character.position.add(moved);
    if (this.follows) for (const place of [this.camera.position, this.controls.target]) place.add(moved);
    this.character.quaternion.fromArray(pose.rotation);
    this.figure?.pose(pose);
    const places = cast.joints.map((_, index) => jointPlace(pose, index));
    const ends = cast.joints.flatMap(({ parent }, index) => (parent === null ? [] : [parent, index]));
    setPoints(this.joints, places);
    setPoints(
      this.bones,
      ends.map((index) => jointPlace(pose, index)),
    );
    setPoints(this.path, pose.path);
    if (!this.isFramed) this.frame(cast.matches.length + cast.warps.length > 0);
    this.lines.draw(pose, shown);

    const cell = 2 ** Math.round(Math.log2(this.size / 4));
    this.floor.scale.setScalar(cell);
    this.floor.position.copy(this.controls.target).divideScalar(cell).round().multiplyScalar(cell).setY(0);
    if (this.figure) this.figure.visible = shown.Meshes;
    this.bones.visible = this.joints.visible = shown.Bones || !shown.Meshes || !this.figure?.hasMeshes;
    this.path.visible = shown['Root path'];
    this.renderer.render(this.scene, this.camera);
  }

  /** Trajectories and warp targets need floor round the character. */
  private frame(needsFloor: boolean): void {
    this.isFramed = true;
    this.scene.updateMatrixWorld(true);
    const bounds = new THREE.Box3().setFromObject(this.character, true);
    this.size = Math.max(...bounds.getSize(new THREE.Vector3()).toArray(), 1e-3);
    bounds.getCenter(this.controls.target);
    this.camera.position
      .set(0.55, needsFloor ? 0.75 : 0.3, 1)
      .setLength((needsFloor ? 4.2 : 2.2) * this.size)
      .add(this.controls.target);
    Object.assign(this.camera, { near: this.size / 100, far: this.size * 100 }).updateProjectionMatrix();
    this.controls.update();
    // Only now, since they reach beyond the character.
    this.character.add(this.lines);
  }

  holdCamera(isHeld: boolean): void {
    this.follows = !isHeld;
  }

  /** The way that the camera looks, in the world's x and z. */
  get ahead(): Pair {
    const angle = this.controls.getAzimuthalAngle();
    return [-Math.sin(angle), -Math.cos(angle)];
  }

  /** Where a point of the world is on the screen. Null if it is behind the camera. */
  project(point: Triple): Pair | null {
    const { x, y, z } = new THREE.Vector3(...point).project(this.camera);
    return z > 1 ? null : [((1 + x) / 2) * this.screen[0], ((1 - y) / 2) * this.screen[1]];
  }

  /** A point of the world, moved by some pixels of the screen and no nearer to the camera. */
  shifted(point: Triple, [right, down]: Pair): Triple {
    const seen = new THREE.Vector3(...point).project(this.camera);
    seen.add({ x: (2 * right) / this.screen[0], y: (-2 * down) / this.screen[1], z: 0 });
    return seen.unproject(this.camera).toArray();
  }

  /** The same, but at the height that it had. */
  slid(point: Triple, by: Pair): Triple {
    const eye = this.camera.position;
    const way = new THREE.Vector3(...this.shifted(point, by)).sub(eye);
    // Towards the horizon a pixel is any distance at all.
    const reach = (point[1] - eye.y) / way.y;
    const { x, z } = way.multiplyScalar(reach > 0 && reach < 4 ? reach : 4).add(eye);
    return [x, point[1], z];
  }

  release(): void {
    this.figure?.release();
    this.controls.dispose();
    this.renderer.dispose();
    this.renderer.forceContextLoss();
  }
}
