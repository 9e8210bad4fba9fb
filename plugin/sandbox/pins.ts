/** Pins live on the layers themselves, so they are saved with the document and follow a duplicate. */
const KEY = "pin";
/** The value is the format's version. */
const PINNED = "1";

export const isPinned = (node: SceneNode): boolean => node.getPluginData(KEY) !== "";

export const setPinned = (node: SceneNode, pinned: boolean): void => node.setPluginData(KEY, pinned ? PINNED : "");

export const pinsIn = (frame: SceneNode & ChildrenMixin): SceneNode[] =>
  frame.findAllWithCriteria({ pluginData: { keys: [KEY] } });
