import { InputError } from '../../core/errors';
import { type Json, type JsonObject, parseJson } from '../../core/json';
import { createValidator } from '../../core/json-schema/schema-validator';

/** What typed text can stand for. The kind of value that the model gave comes first. */
function possibleValues(text: string, proposed: Json | undefined): [Json, ...Json[]] {
  const parsed = parseJson(text);
  if (parsed === undefined) return [text];
  return typeof proposed === 'string' ? [text, parsed] : [parsed, text];
}

/**
 * A call's arguments with a person's edits, each read as the type that the tool's schema asks for.
 * Throws when the edits break the schema, since a yes to such a call would be wasted.
 */
export function editArguments(parameters: JsonObject, proposed: JsonObject, typed: Record<string, string>): JsonObject {
  const validate = createValidator(parameters);
  const known = validate(proposed);
  const isNew = (problem: string) => !known.includes(problem);

  function read(name: string, text: string): Json {
    const readings = possibleValues(text, proposed[name]);
    const [best] = readings
      .map((value) => ({ value, problems: validate({ ...proposed, [name]: value }) }))
      .filter(({ problems }) => !problems.some(isNew))
      .sort((one, other) => one.problems.length - other.problems.length);
    return best ? best.value : readings[0];
  }

  const edits = Object.entries(typed).map(([name, text]) => [name, read(name, text)]);
  const edited = { ...proposed, ...Object.fromEntries(edits) };
  const problems = validate(edited).filter(isNew);
  if (problems.length > 0) throw new InputError(`The tool would not take this. ${problems.join(' ')}`);
  return edited;
}
