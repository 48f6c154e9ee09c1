/** Starts the work that runs beside requests. Returns the function that stops it. */
export async function startBackgroundWork(): Promise<() => Promise<void>> {
  return async () => {};
}
