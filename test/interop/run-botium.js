// Runs a suite in one botium-core, as a user's test runner would, and prints the verdicts as JSON.
// usage: node run-botium.js current|older SUITE-FOLDER URL [direct]
const path = require('path')

process.env.BOTIUM_ANALYTICS = 'false'
const [core, suite, url, direct] = process.argv.slice(2)
process.env.BOTIUM_CONFIG = path.join(suite, 'botium.json')
const owner = core === 'older' ? path.dirname(require.resolve('botium-cli/package.json')) : __dirname
const { BotDriver } = require(require.resolve('botium-core', { paths: [owner] }))
const { version } = require(require.resolve('botium-core/package.json', { paths: [owner] }))

async function runCases (queue, verdicts) {
  const driver = new BotDriver()
  const container = await driver.Build()
  for (let convo; (convo = queue.shift());) {
    // Only the port differs from the emitted settings. The path tells the proxy which case this is.
    const turns = convo.conversation.filter(step => step.sender === 'me').length
    const channel = new URL(driver.caps.SIMPLEREST_URL).pathname
    container.pluginInstance.caps.SIMPLEREST_URL = direct ? url + channel : `${url}/${turns}${channel}`
    await container.Start()
    const error = await convo.Run(container).then(() => null, failure => failure.message)
    verdicts.push({ name: convo.header.name, error })
    // The rest of a failed turn's messages are still on their way, and would reach the next convo.
    if (error) await new Promise(resolve => setTimeout(resolve, 5))
    await container.Stop()
  }
  await container.Clean()
}

async function main () {
  const compiler = new BotDriver().BuildCompiler()
  compiler.ReadScriptsFromDirectory(suite)
  compiler.ExpandScriptingMemoryToConvos()
  compiler.ExpandConvos()
  const queue = [...compiler.convos]
  const verdicts = []
  const start = performance.now()
  await Promise.all(Array.from({ length: 8 }, () => runCases(queue, verdicts)))
  const seconds = (performance.now() - start) / 1000
  process.stdout.write(JSON.stringify({ version, verdicts, seconds }), () => process.exit(0))
}

main().catch(error => {
  console.error(error)
  process.exit(1)
})
