// Finds the breaking changes that leave one type assignable to another: an optional member, an index signature, a
// parameter or a type parameter that is gone, and a member that has become read-only.
import ts from 'typescript';

/** Returns a function that compares a released type with today's, and all that can be reached from the two. */
export function lostMembers(checker) {
  const seen = new Map();
  const entered = [];
  let faults;

  /** Each pair of types is compared once. */
  function isFirstVisit(before, after) {
    if (!seen.has(before)) seen.set(before, new Set());
    return !seen.get(before).has(after) && seen.get(before).add(after);
  }

  /** The object types that a value of this type may be. */
  function objectsIn(type) {
    const known = checker.getBaseConstraintOfType(type) ?? type;
    const parts = known.isUnion() ? known.types : [known];
    return parts.filter(({ flags }) => flags & (ts.TypeFlags.Object | ts.TypeFlags.Intersection));
  }

  /** Whether both sides take a type from the same place, as they do Array, Promise and the types that only foekit makes. */
  const isShared = ({ objectFlags, symbol }) =>
    objectFlags & (ts.ObjectFlags.Reference | ts.ObjectFlags.ClassOrInterface) &&
    !symbol?.declarations?.[0].getSourceFile().fileName.endsWith('/release.mts');
  const isReadonly = (member) =>
    // The flag is how the compiler marks the members of mapped types, such as Readonly<Box>.
    member.flags & ts.SymbolFlags.Transient && ts.getCheckFlags(member) & ts.CheckFlags.Mapped
      ? Boolean(ts.getCheckFlags(member) & ts.CheckFlags.Readonly)
      : (member.declarations ?? []).some((each) => ts.getCombinedModifierFlags(each) & ts.ModifierFlags.Readonly);
  const typeArguments = (type) => (type.objectFlags & ts.ObjectFlags.Reference ? checker.getTypeArguments(type) : []);

  /** A type such as `{ [Name in keyof Events]: Handler }` has no members until it is used, so its value type stands in. */
  const mappedValue = (type) =>
    type.objectFlags & ts.ObjectFlags.Mapped && checker.getPropertiesOfType(type).length === 0
      ? [checker.getTypeFromTypeNode(type.declaration.type)]
      : [];

  /** `candidates` are the types that stand in the same place today. A member may be in any of them. */
  function compare(before, candidates, path) {
    if (candidates.includes(before)) return;
    const afters = candidates.flatMap(objectsIn);
    // Where there is no object today, the type is either wider than any object or is reported by the compiler.
    if (afters.length === 0) return;
    for (const object of objectsIn(before)) {
      if (afters.includes(object) || !isFirstVisit(object, afters.at(-1))) continue;
      if (isShared(object)) {
        compareArguments(object, afters, path);
        continue;
      }
      compareMembers(object, afters, path);
      compareIndexes(object, afters, path);
      compareCalls(object, afters, path);
      for (const value of mappedValue(object)) compare(value, afters.flatMap(mappedValue), `${path}[]`);
    }
  }

  /** A shared type can differ only in its type arguments. */
  function compareArguments(before, afters, path) {
    const alike = afters.filter(
      (after) => after.target === before.target || (checker.isArrayType(before) && checker.isArrayType(after)),
    );
    for (const [i, argument] of typeArguments(before).entries())
      compare(
        argument,
        alike.flatMap((after) => typeArguments(after)[i] ?? []),
        path,
      );
  }

  function compareMembers(before, afters, path) {
    for (const member of checker.getPropertiesOfType(before)) {
      const place = `${path}.${member.name}`;
      const matches = afters.flatMap((after) =>
        checker.getPropertiesOfType(after).filter(({ escapedName }) => escapedName === member.escapedName),
      );
      const declaration = member.declarations?.[0];
      // The release's methods were rewritten as properties, and no program assigns to one.
      const isMethod = declaration?.type?.members?.[0]?.parameters;
      if (matches.length === 0) faults.push(`${place} is gone.`);
      else if (!isMethod && !isReadonly(member) && matches.every(isReadonly)) faults.push(`${place} is now read-only.`);
      // A generic type can unfold without end, so a member is not entered again from inside itself.
      if (declaration && entered.includes(declaration)) continue;
      entered.push(declaration);
      compare(checker.getTypeOfSymbol(member), matches.map(checker.getTypeOfSymbol), place);
      entered.pop();
    }
  }

  function compareIndexes(before, afters, path) {
    for (const { keyType, type } of checker.getIndexInfosOfType(before)) {
      const matches = afters
        .flatMap(checker.getIndexInfosOfType)
        .filter((index) => checker.isTypeAssignableTo(keyType, index.keyType));
      if (matches.length === 0) faults.push(`${path} no longer takes every ${checker.typeToString(keyType)} as a key.`);
      compare(
        type,
        matches.map((index) => index.type),
        `${path}[]`,
      );
    }
  }

  function compareCalls(before, afters, path) {
    const overloads = afters.flatMap((after) => after.getCallSignatures());
    if (overloads.length === 0) return;
    for (const call of before.getCallSignatures()) {
      const matches = overloads.filter((overload) => takesAsMuch(overload, call));
      if (matches.length === 0) faults.push(`${path} no longer takes the same number of arguments or type arguments.`);
      for (const [i, parameter] of call.parameters.entries()) {
        const types = matches.flatMap(({ parameters }) => parameters[i] ?? []).map(checker.getTypeOfSymbol);
        compare(checker.getTypeOfSymbol(parameter), types, `${path}(${parameter.name})`);
      }
      compare(
        call.getReturnType(),
        matches.map((match) => match.getReturnType()),
        `${path}()`,
      );
    }
  }

  function takesAsMuch(after, before) {
    const generics = ({ typeParameters = [] }) => typeParameters;
    const required = (call) => generics(call).filter((each) => !checker.getDefaultFromTypeParameter(each)).length;
    const hasRest = after.declaration?.parameters.at(-1)?.dotDotDotToken;
    return (
      (hasRest || after.parameters.length >= before.parameters.length) &&
      generics(after).length >= generics(before).length &&
      // No program gave type arguments to a function that had none.
      (generics(before).length === 0 || required(after) <= required(before))
    );
  }

  return (before, after, label) => {
    faults = [];
    compare(before, [after], label);
    return faults;
  };
}
