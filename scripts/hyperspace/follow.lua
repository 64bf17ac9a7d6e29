local casting = require("lib.casting")
local strangers = require("lib.strangers")

---@type Procedure
return {
  about = "Follow a friend or a quarry through a jump. It must be in sight.",
  inputs_from = "jump",
  inputs = {
    { name = "by", choices = { "navigator" }, default = "navigator" },
    { name = "leader", type = "text", about = "The other ship's name.", default = "The leader" },
    strangers.familiarity,
    strangers.bonus,
    { name = "misled", type = "boolean", about = "Whether it is really going somewhere else.", optional = true },
  },
  run = function(input)
    run.step("readiness", input)
    log.note("Only a ship that has the leader in sight can follow.")
    local led = strangers.roll(input.leader, input)
    if not casting.succeeded(led) then
      time.pass(input.minutes, "minutes", "concentration")
      strangers.left_behind(input.leader, led)
      return { outcome = "failed", band = led, arrived = false, followed = false }
    elseif input.misled then
      log.say("%s is going somewhere else, which counts as a roll of 1.", input.leader)
    end
    local own = run.step("plot", input)
    local followed = casting.succeeded(own.band)
    log.say(
      followed and "The ship follows %s, and takes its row, %s." or "%s leaves alone, on row %s.",
      input.leader,
      led
    )
    input.plotted = followed and { band = led } or own
    local result = run.step("jump", input)
    result.followed = followed
    return result
  end,
}
