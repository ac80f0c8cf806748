// Prints how many cases and turns the real Botium makes of a folder.
process.env.BOTIUM_ANALYTICS = 'false'
const { BotDriver } = require('../../interop/node_modules/botium-core')

const compiler = new BotDriver({ CONTAINERMODE: 'simplerest', SCRIPTING_ENABLE_MEMORY: true }).BuildCompiler()
compiler.ReadScriptsFromDirectory(process.argv[2])
compiler.ExpandScriptingMemoryToConvos()
compiler.ExpandConvos()
const turns = compiler.convos.flatMap(convo => convo.conversation).filter(step => step.sender === 'me')
console.log(`${compiler.convos.length} cases, ${turns.length} turns`)
