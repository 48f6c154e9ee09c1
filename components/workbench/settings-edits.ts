import type { SelectionSettings } from "@/lib/core/selection/settings";

export type SettingsEdit = (settings: SelectionSettings) => SelectionSettings;

function without(ids: string[], id: string): string[] {
  return ids.filter((other) => other !== id);
}

export function pin(id: string): SettingsEdit {
  return (old) => ({ ...old, pins: old.pins.includes(id) ? old.pins : [...old.pins, id], bans: without(old.bans, id) });
}

export function ban(id: string): SettingsEdit {
  return (old) => ({ ...old, pins: without(old.pins, id), bans: [...without(old.bans, id), id] });
}

/** Neither pinned nor banned. */
export function release(id: string): SettingsEdit {
  return (old) => ({ ...old, pins: without(old.pins, id), bans: without(old.bans, id) });
}

export function movePin(id: string, step: -1 | 1): SettingsEdit {
  return (old) => {
    const from = old.pins.indexOf(id);
    return from < 0 ? old : { ...old, pins: without(old.pins, id).toSpliced(Math.max(0, from + step), 0, id) };
  };
}

export function setProfile(change: Partial<SelectionSettings["profile"]>): SettingsEdit {
  return (old) => ({ ...old, profile: { ...old.profile, ...change } });
}
