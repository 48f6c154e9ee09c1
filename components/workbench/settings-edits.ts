import { type Filters, type Method, needsBudget, type SelectionSettings } from "@/lib/core/selection/settings";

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

const FIRST_BUDGET = 10;

/** A method that needs a budget starts at the present number of `picks`. The minimum finds its own size. */
export function switchMethod(method: Method, picks = 0): SettingsEdit {
  return (old) => {
    if (method === "minimum") return { ...old, method, budget: null };
    const lacksBudget = needsBudget(method) && old.budget === null && old.costBudget === null;
    return { ...old, method, budget: lacksBudget ? Math.max(picks || FIRST_BUDGET, old.pins.length) : old.budget };
  };
}

function setFilters(change: (filters: Filters) => Partial<Filters>): SettingsEdit {
  return (old) => ({ ...old, filters: { ...old.filters, ...change(old.filters) } });
}

export function setFilterValues(field: string, values: string[]): SettingsEdit {
  return setFilters(({ catalog }) => {
    const others = catalog.filter((filter) => filter.field !== field);
    return { catalog: values.length > 0 ? [...others, { field, values }] : others };
  });
}

/** Null opens that end. Once both are open there is no band. */
export function setBandEnd(end: "min" | "max", rate: number | null): SettingsEdit {
  const open = { min: 0, max: 1, countScripted: false };
  return setFilters(({ successRate }) => {
    const band = { ...(successRate ?? open), [end]: rate ?? open[end] };
    return { successRate: rate === null && band.min === 0 && band.max === 1 ? null : band };
  });
}

export function setCountScripted(countScripted: boolean): SettingsEdit {
  return setFilters(({ successRate }) => ({ successRate: successRate && { ...successRate, countScripted } }));
}

export function setProfile(change: Partial<SelectionSettings["profile"]>): SettingsEdit {
  return (old) => ({ ...old, profile: { ...old.profile, ...change } });
}
