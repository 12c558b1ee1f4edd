// The 3D view: a floor, a camera that orbits the character and goes with it, its bones and its path.

import * as THREE from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';

import { themeColor } from '../../theme/theme';
import type { Cast, Pair, PosePicture, Triple } from '../protocol';
import type { Figure } from './figure';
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
    for (const place of [this.character.position, this.camera.position, this.controls.target])
      place.add(moved);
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
    if (!this.isFramed) this.frame();

    const cell = 2 ** Math.round(Math.log2(this.size / 4));
    this.floor.scale.setScalar(cell);
    this.floor.position.copy(this.character.position).divideScalar(cell).round().multiplyScalar(cell).setY(0);
    if (this.figure) this.figure.visible = shown.Meshes;
    this.bones.visible = this.joints.visible = shown.Bones || !shown.Meshes || !this.figure?.hasMeshes;
    this.path.visible = shown['Root path'];
    this.renderer.render(this.scene, this.camera);
  }

  private frame(): void {
    this.isFramed = true;
    this.scene.updateMatrixWorld(true);
    const bounds = new THREE.Box3().setFromObject(this.character, true);
    this.size = Math.max(...bounds.getSize(new THREE.Vector3()).toArray(), 1e-3);
    bounds.getCenter(this.controls.target);
    this.camera.position
      .set(0.55, 0.3, 1)
      .setLength(2.2 * this.size)
      .add(this.controls.target);
    Object.assign(this.camera, { near: this.size / 100, far: this.size * 100 }).updateProjectionMatrix();
    this.controls.update();
  }

  /** Where a point of the model is on the screen. */
  project(point: Triple): Pair {
    const { x, y } = this.character.localToWorld(new THREE.Vector3(...point)).project(this.camera);
    return [((1 + x) / 2) * this.screen[0], ((1 - y) / 2) * this.screen[1]];
  }

  /** A point of the model, moved by some pixels of the screen and no nearer to the camera. */
  shifted(point: Triple, [right, down]: Pair): Triple {
    const seen = this.character.localToWorld(new THREE.Vector3(...point)).project(this.camera);
    seen.add({ x: (2 * right) / this.screen[0], y: (-2 * down) / this.screen[1], z: 0 });
    return this.character.worldToLocal(seen.unproject(this.camera)).toArray();
  }

  release(): void {
    this.figure?.release();
    this.controls.dispose();
    this.renderer.dispose();
    this.renderer.forceContextLoss();
  }
}
