import { z } from "zod";
import { endpoint } from "./endpoint";

export const getPythonPackage = endpoint({
  method: "GET",
  path: "/python-package",
  summary: "The Python package that this server offers",
  response: z.object({ fileName: z.string(), version: z.string(), requiresPython: z.string() }),
});

export const downloadPythonPackage = endpoint({
  method: "GET",
  path: "/python-package/wheel",
  summary: "Download the Python package as a wheel",
  response: "file",
});
