export { marshalYaml } from './marshal.ts'
export { YamlError } from './syntax.ts'
export { unmarshalYaml, yamlToJson } from './unmarshal.ts'
