export { marshalYaml } from './marshal.ts'
export { YamlError } from './source.ts'
export { unmarshalYaml, yamlToJson } from './unmarshal.ts'
