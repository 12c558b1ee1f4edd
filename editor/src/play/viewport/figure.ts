// A model as three.js draws it. The runtime poses it; nothing here animates.

import * as THREE from 'three';

import type { MeshData, Model, PosePicture } from '../protocol';

function bytes(base64: string): Uint8Array<ArrayBuffer> {
  const text = atob(base64);
  const decoded = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) decoded[index] = text.charCodeAt(index);
  return decoded;
}

function floats(base64: string, width: number): THREE.BufferAttribute {
  return new THREE.BufferAttribute(new Float32Array(bytes(base64).buffer), width);
}

function geometryOf(data: MeshData): THREE.BufferGeometry {
  const geometry = new THREE.BufferGeometry()
    .setIndex(new THREE.BufferAttribute(new Uint32Array(bytes(data.indices).buffer), 1))
    .setAttribute('position', floats(data.positions, 3))
    .setAttribute('normal', floats(data.normals, 3))
    .setAttribute('uv', floats(data.uvs, 2))
    .setAttribute('color', floats(data.colors, 4))
    .setAttribute('skinIndex', floats(data.joints, 4))
    .setAttribute('skinWeight', floats(data.weights, 4));
  if (data.morphs.length > 0) geometry.morphAttributes.position = data.morphs.map((it) => floats(it, 3));
  geometry.morphTargetsRelative = true;
  return geometry;
}

/** Null for a format that the browser cannot read. */
export async function textureOf(base64: string): Promise<THREE.Texture | null> {
  const image = await createImageBitmap(new Blob([bytes(base64)]), { premultiplyAlpha: 'none' }).catch(
    () => null,
  );
  if (image === null) return null;
  const texture = new THREE.Texture(image, undefined, THREE.RepeatWrapping, THREE.RepeatWrapping);
  return Object.assign(texture, { colorSpace: THREE.SRGBColorSpace, flipY: false, needsUpdate: true });
}

export class Figure extends THREE.Group {
  /** They lie side by side, since each is given its matrix in model space. */
  private readonly joints: THREE.Bone[];
  private readonly parts: { mesh: THREE.Mesh<THREE.BufferGeometry, THREE.Material>; firstMorph: number }[];
  private readonly skeletons: THREE.Skeleton[];

  constructor(
    model: Model,
    private readonly textures: readonly (THREE.Texture | null)[],
    jointCount: number,
  ) {
    super();
    this.joints = Array.from({ length: jointCount }, () =>
      Object.assign(new THREE.Bone(), { matrixAutoUpdate: false }),
    );
    for (const joint of this.joints) this.add(joint);
    this.skeletons = model.skins.map(({ joints, inverseBinds }) => {
      const binds = floats(inverseBinds, 16).array;
      return new THREE.Skeleton(
        joints.map((index) => this.joints[index] ?? new THREE.Bone()),
        joints.map((_, index) => new THREE.Matrix4().fromArray(binds, 16 * index)),
      );
    });
    this.parts = model.meshes.map((data) => ({ mesh: this.addMesh(data), firstMorph: data.firstMorph }));
  }

  private addMesh(data: MeshData): THREE.Mesh<THREE.BufferGeometry, THREE.Material> {
    const [red, green, blue, opacity] = data.color;
    const material = new THREE.MeshLambertMaterial({
      color: new THREE.Color(red, green, blue),
      map: this.textures[data.image ?? -1] ?? null,
      side: data.doubleSided ? THREE.DoubleSide : THREE.FrontSide,
      opacity,
      transparent: opacity < 1,
      alphaTest: 0.05,
      vertexColors: true,
    });
    const skeleton = this.skeletons[data.skin ?? -1];
    const mesh = new (skeleton ? THREE.SkinnedMesh : THREE.Mesh)(geometryOf(data), material);
    if (skeleton && mesh instanceof THREE.SkinnedMesh) mesh.bind(skeleton, new THREE.Matrix4());
    mesh.frustumCulled = false;
    (this.joints[data.joint ?? -1] ?? this).add(mesh);
    return mesh;
  }

  get hasMeshes(): boolean {
    return this.parts.length > 0;
  }

  pose({ joints, morphs }: PosePicture): void {
    for (const [index, joint] of this.joints.entries()) {
      joint.matrix.fromArray(joints, 16 * index);
      joint.matrixWorldNeedsUpdate = true;
    }
    for (const { mesh, firstMorph } of this.parts) {
      mesh.morphTargetInfluences = mesh.morphTargetInfluences?.map(
        (_, index) => morphs[firstMorph + index] ?? 0,
      );
    }
  }

  release(): void {
    const held = this.parts.flatMap(({ mesh }) => [mesh.geometry, mesh.material]);
    for (const it of [...held, ...this.skeletons, ...this.textures]) it?.dispose();
  }
}
