import { OperationOutcomeError, validateResource as validateByMedplum } from "@medplum/core";
import { isRecord } from "../../../core/canonical-json.ts";
import { messageOf } from "../../../core/input-error.ts";
import { bundleFaults } from "./bundle-rules.ts";
import { indexDefinitions, isDefinedResource, isResourceType } from "./definitions.ts";
import { componentFaults, elementFaults } from "./element-rules.ts";
import { type Json, objectOf, objectsOf } from "./json-access.ts";
import { entriesOf, findReferences, type Reference, referenceFaults } from "./references.ts";
import { walkElements } from "./walk-elements.ts";

export interface Validation {
  /** Empty when the resource is structurally valid R4. Profiles and terminology are not checked. */
  readonly faults: readonly string[];
  readonly references: readonly Reference[];
}

interface MedplumIssue {
  readonly severity: string;
  readonly expression?: readonly string[];
  readonly details?: { readonly text?: string };
}

const DEEPEST_NESTING = 60;

/** What holds for all FHIR JSON, whatever its type. */
function jsonFaults(value: unknown, path: string, depth = 0): string[] {
  if (depth > DEEPEST_NESTING) return [`${path}: is nested too deeply`];
  if (value === "") return [`${path}: may not be an empty string`];
  if (typeof value !== "object" || value === null) return [];
  const members = Object.entries(value);
  if (members.length === 0) return [`${path}: may not be empty`];
  const { resourceType, id } = objectOf(value);
  const isBadId =
    resourceType !== undefined && id !== undefined && !/^[A-Za-z\d.-]{1,64}$/.test(String(id));
  return [
    ...(isBadId ? [`${path}.id: may have only letters, digits, "-" and "."`] : []),
    ...members.flatMap(([key, member]) =>
      jsonFaults(member, Array.isArray(value) ? `${path}[${key}]` : `${path}.${key}`, depth + 1),
    ),
  ];
}

/** Keeps of an inner resource what its holder's invariants look at. It is validated on its own. */
function outline(resource: unknown): unknown {
  if (!isRecord(resource)) return resource;
  const { resourceType, id, meta } = resource;
  return { resourceType: isDefinedResource(resourceType) ? resourceType : "Parameters", id, meta };
}

function withOutlines(resource: Json): Json {
  const { contained, entry, resourceType } = resource;
  const outlineEntry = (item: unknown): unknown =>
    isRecord(item) && item.resource ? { ...item, resource: outline(item.resource) } : item;
  return {
    ...resource,
    ...(Array.isArray(contained) && { contained: contained.map(outline) }),
    ...(resourceType === "Bundle" && Array.isArray(entry) && { entry: entry.map(outlineEntry) }),
  };
}

function medplumFaults(resource: Json, path: string): string[] {
  try {
    validateByMedplum(withOutlines(resource));
    return [];
  } catch (error) {
    if (!(error instanceof OperationOutcomeError)) return [`${path}: ${messageOf(error)}`];
    const issues: readonly MedplumIssue[] = error.outcome.issue;
    return issues
      .filter(({ severity }) => severity === "error")
      .map(({ expression, details }) => ({ place: expression?.[0] ?? "", text: details?.text }))
      .filter(({ place }) => !/^\w+\.(contained\[\d+\]|entry\[\d+\]\.resource)(\.|$)/.test(place))
      .map(({ place, text }) => `${path}${place.replace(/^\w+/, "")}: ${text}`);
  }
}

function structureFaults(resource: Json, path: string): string[] {
  const { resourceType, contained, entry } = resource;
  if (!isResourceType(resourceType))
    return [`${path}: ${JSON.stringify(resourceType)} is no R4 resource type`];
  if (!isDefinedResource(resourceType)) return [];
  const innerFaults = (inner: unknown, place: string): string[] =>
    inner === undefined ? [] : structureFaults(objectOf(inner), `${path}.${place}`);
  const entries = resourceType === "Bundle" ? objectsOf(entry) : [];
  return [
    ...medplumFaults(resource, path),
    ...componentFaults(resource, path),
    ...walkElements(resource, path).flatMap(elementFaults),
    ...objectsOf(contained).flatMap((item, index) => innerFaults(item, `contained[${index}]`)),
    ...entries.flatMap((item, index) => innerFaults(item.resource, `entry[${index}].resource`)),
  ];
}

/** R4 structural validation: Medplum on each resource, and our own rules for what it lets pass. */
export function validateResource(json: unknown): Validation {
  indexDefinitions();
  const resource = objectOf(json);
  const path = isResourceType(resource.resourceType) ? resource.resourceType : "The resource";
  const malformed = jsonFaults(resource, path);
  if (malformed.some((fault) => fault.endsWith("too deeply")))
    return { faults: malformed, references: [] };
  const isBundle = resource.resourceType === "Bundle";
  const entries = isBundle ? entriesOf(resource) : [{ path, fullUrl: undefined, resource }];
  const references = findReferences(entries);
  const faults = [
    ...malformed,
    ...structureFaults(resource, path),
    ...references.flatMap(referenceFaults),
    ...(isBundle ? bundleFaults(resource, entries, references) : []),
  ];
  return { faults: [...new Set(faults)], references };
}
