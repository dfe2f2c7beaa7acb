import { ANY, Thing, type Values } from '@crossweave/tracking'
import type * as ES from 'estree'
import type { Walker } from './walker.ts'

export function keysOf(w: Walker, key: ES.Node, computed: boolean): Values {
  return !computed && key.type === 'Identifier' ? [key.name] : w.value(key)
}

/** Gives a variable, a member or a pattern these values. With `declares`, the variables are new. */
export function bind(w: Walker, target: ES.Node, values: Values, declares: boolean): void {
  switch (target.type) {
    case 'Identifier':
      bindVariable(w, target, values, declares)
      break
    case 'MemberExpression':
      bindMember(w, target, values)
      break
    case 'AssignmentPattern':
      bind(w, target.left, [...values.filter((value) => value !== undefined), ...w.value(target.right)], declares)
      break
    case 'ObjectPattern':
      for (const item of target.properties) {
        if (item.type === 'RestElement') {
          const rest = w.at(item).made('object')
          w.survey.copyMembers(values, [rest])
          bind(w, item.argument, [rest], declares)
        } else {
          const keys = keysOf(w, item.key, item.computed)
          bind(w, item.value, w.at(item).get(values, keys), declares)
        }
      }
      break
    case 'ArrayPattern':
      bindItems(w, target, values, declares)
      break
    default:
      w.at(target).refuseForm(target.type)
  }
}

function bindVariable(w: Walker, target: ES.Identifier, values: Values, declares: boolean): void {
  const variable = w.syntax.variableOf(target)
  w.at(target)
  if (variable === undefined) w.variables.assignGlobal()
  else if (declares) w.variables.declare(variable, values)
  else w.variables.assign(variable, values)
}

function bindMember(w: Walker, { object, property, computed }: ES.MemberExpression, values: Values): void {
  const objects = w.value(object)
  const keys = property.type === 'PrivateIdentifier' ? [] : keysOf(w, property, computed)
  const survey = w.at(property)
  if (property.type === 'PrivateIdentifier') w.variables.assignPrivate(objects, property, values)
  else survey.set(objects, keys, values)
}

function bindItems(w: Walker, { elements }: ES.ArrayPattern, values: Values, declares: boolean): void {
  const isList = (value: unknown) => value instanceof Thing && value.isList
  const [lists, others] = [values.filter(isList), values.filter((value) => !isList(value))]
  elements.forEach((item, index) => {
    if (item === null) return
    const survey = w.at(item)
    // The two parts of an entry are kept apart by their positions.
    const items = [...survey.get(lists, [item.type === 'RestElement' ? ANY : index]), ...survey.items(others)]
    if (item.type === 'RestElement') bind(w, item.argument, [survey.list(items)], declares)
    else bind(w, item, items, declares)
  })
}
