local aspects = require("lib.aspects")
local drive = require("lib.drive")
local fate = require("lib.fate")
local harm = require("lib.harm")
local outcomes = require("lib.outcomes")
local passage = require("lib.passage")
local plan = require("lib.plan")

---@type Procedure
return {
  about = "Jump through Zip Space to another system, or to another zone of this one.",
  inputs = {
    plan.to,
    plan.zone,
    plan.distance,
    { name = "shave", type = "integer", min = 0, about = "Days to cut; hours, within a system.", default = 0 },
    { name = "hazard", type = "integer", about = "Difficulty added by danger, attack or aspects.", default = 0 },
    fate.invokes,
    fate.spend,
    {
      name = "on_hot_drive",
      about = "What the pilot does if the cooldown is not over.",
      ask = "The drive is still hot. Wait for it, or risk it?",
      choices = { "wait", "risk" },
      default = "wait",
    },
    outcomes.on_critical,
    outcomes.on_failure,
    passage.stop_day,
  },
  run = function(input)
    passage.expect_under_way()
    drive.expect_ready()
    if drive.cooldown_left() > 0 and input.on_hot_drive == "wait" then
      time.pass(drive.cooldown_left(), "seconds", "cooldown")
    end
    local jump = plan.make(input)
    local result = { difficulty = jump.difficulty, planned_days = jump.planned_days, arrived = false }
    if drive.cooldown_left() > 0 and run.step("overheat").broken then
      result.outcome, result.effect = "failure", "broken_drive"
      return result
    end
    if not plan.is_calculated(jump) then
      plan.lose_calculation("it was for another destination")
    end
    if harm.drive_step() then
      log.note("The drive is %s, an aspect that can be invoked against a jump: hazard=2", harm.drive_step().name)
    end

    result.shifts = fate.roll("jump", jump.difficulty, { Planing = ship.planing }, input)
    result.outcome = fate.outcome(result.shifts)
    aspects.remove(aspects.CALCULATION)
    jump.counts_as = 1 + (result.outcome == "critical_failure" and data.jump.critical_failure_jumps or 0)
    if result.outcome == "critical_success" then
      result.effect = input.on_critical
      outcomes.critical[result.effect](jump)
    elseif result.outcome ~= "success" then
      result.effect = input.on_failure
      outcomes.failure[result.effect](jump, math.max(1, -result.shifts))
    end
    drive.use(jump.counts_as)

    if not jump.stays then
      local exit = passage.go_on(jump, input.stop_day)
      result.arrived, result.stranded = exit.arrived, exit.stranded
    end
    result.taken_out = state.taken_out or nil
    return result
  end,
}
