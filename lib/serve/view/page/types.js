// What view_request.cpp reads, and what view_site.cpp replies.

/** @typedef {{ahead: number, right: number, up: number, turn: number, tilt: number}} Motion */
/** @typedef {{fisheye?: string, projection?: string, filter?: string, fov?: number, rays?: number}} Switches */
/** @typedef {Object<string, number>} Doors How far each is open, by its cell. */
/** @typedef {{x: number, y: number, z: number, heading: number, pitch: number}} Player */

/**
 * Its pose is one of a path, and may have more keys. Those count only in the edition that it came from.
 * @typedef {{edition?: number, ground: number, pose: Player & {time?: number, fov?: number, doors?: Doors}}} Place
 */

/**
 * @typedef {object} FrameRequest
 * @property {Switches} [switches]
 * @property {string} [channel]
 * @property {?object} [draft] A path in place of the scene's.
 * @property {?number} [frame] The index of a frame of the path, in place of all that follows but `probe`.
 * @property {?Place} [place] Without one, the camera is where the scene has it.
 * @property {'walking'|'flying'} [gait]
 * @property {boolean} [lands]
 * @property {number[]} [destination]
 * @property {Motion} [motion]
 * @property {boolean} [seeks_door]
 * @property {number[]} [probe] A pixel.
 * @property {boolean} [skips_map]
 * @property {Packing} [packing]
 */

/**
 * @typedef {object} Probe
 * @property {number[]} pixel
 * @property {string} kind
 * @property {?string} texture Null for a plain colour.
 * @property {number[]} [cell]
 * @property {string} [face]
 * @property {number} [sprite]
 * @property {string} [name] Of the sprite.
 * @property {number[]} [point]
 * @property {number} [distance]
 * @property {number} [u] Of an upright surface.
 * @property {number} [z] Of a level one.
 */

/** @typedef {{value: string, names: string[]}} NamedChoice */

/**
 * @typedef {object} Reply
 * @property {string} file
 * @property {string} problem Why this is not the scene that the files and switches ask for, if so.
 * @property {string[]} warnings
 * @property {string} note
 * @property {number[]} size
 * @property {number} cell_side
 * @property {{fisheye: NamedChoice, projection: NamedChoice, filter: NamedChoice, fov: number, rays: number}} lens
 * @property {Place} place
 * @property {Doors} doors_at_rest What the scene says of the doors that the pose names.
 * @property {?{frames: number, fps: number, index?: number, number?: number}} path
 * @property {string[]} draft_remarks
 * @property {string} [command] Missing if there is a problem.
 * @property {{cell: string, open: number}} [door]
 * @property {Probe} [probe]
 * @property {Packing} packing
 * @property {number} picture_bytes
 * @property {{size: number[], area: number[][]}} [map] Its area is two corners, in the world.
 */

/** @typedef {'rgb'|'png'} Packing */
/** @typedef {ImageBitmap|ImageData} Pixels */
/** @typedef {{reply: Reply, picture: Pixels, map?: Pixels}} Frame */
