// The list of the project's assets, and which of them is open. The address holds that, so a reload keeps it.
import { signal } from "@preact/signals";

import { call, type Project } from "./api";

export const project = signal<Project | undefined>(undefined);

const idInAddress = (): string => new URLSearchParams(location.hash.slice(1)).get("open") ?? "";

/** Empty in the library. */
export const openId = signal(idInAddress());
addEventListener("hashchange", () => (openId.value = idInAddress()));

export function addressOf(id: string): string {
  return `#${new URLSearchParams({ open: id }).toString()}`;
}

export function goTo(id: string): void {
  location.hash = addressOf(id);
  openId.value = id;
}

export async function refreshProject(): Promise<Project> {
  return (project.value = await call("library", {}));
}

/** Without the name of a component. */
const fileOf = (id: string): string => id.replace(/(\.(prefab|scene|fire))#.*/is, "$1");

export function folderOf(id: string): string {
  return fileOf(id).split("/").slice(0, -1).join("/");
}

/** The file's name, with that of a component. */
export function nameOf(id: string): string {
  return id.slice(fileOf(id).lastIndexOf("/") + 1);
}

/** What an artist calls it: the file's name without its endings, or a component's node. */
export function stemOf(id: string): string {
  const name = nameOf(id);
  return fileOf(id) === id ? name.replace(/(\.fx|\.scene)?\.[^.]*$/i, "") : name.replace(/.*[/#]/s, "");
}
