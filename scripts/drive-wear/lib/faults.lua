-- The work of mending what a misjump leaves wrong with the drive.
local checks = require("lib.checks")
local drive = require("lib.drive")
local voyage = require("lib.voyage")

local faults = {}

--- Refuses if there is no ship left to work on. Unlike most work, this can be done in jump space.
function faults.expect_ship()
  if state.stage ~= "in jump" then
    voyage.expect_normal_space()
  end
end

---@param name string
function faults.expect(name)
  faults.expect_ship()
  if not state.faults[name] then
    run.refuse("no inspection has found that fault", "`status` lists the faults, and `inspect` looks for one")
  end
end

--- Passes the hours of a job. `wait` refuses any that would outlast a jump.
---@param hours number
function faults.work(hours)
  if state.stage == "in jump" then
    run.step("wait", { hours = hours })
  else
    time.pass(hours, "hours", "work")
  end
end

---@param name string
---@return { mended: boolean }
function faults.mend(name)
  state.faults[name] = nil
  log.say("The fault is mended.")
  return { mended = true }
end

--- An input for the level of whoever does a repair: by default, the best in the crew at any of these skills.
---@param skills string[]
---@return Input
function faults.skill(skills)
  local best = data.checks.unskilled
  for _, person in ipairs(ship.crew) do
    for _, skill in ipairs(skills) do
      best = math.max(best, checks.skill(person.skills[skill], person.skills["jack of all trades"]))
    end
  end
  local about = "The level in " .. table.concat(skills, " or ") .. "; the crew's best, if not given."
  return { name = "skill", type = "integer", about = about, default = best }
end

--- Makes the check that mends a fault.
---@param name string
---@param difficulty string
---@param modifiers Modifiers
---@return { mended: boolean }
function faults.attempt(name, difficulty, modifiers)
  if dice.succeeds(data.tasks.dice, data.tasks.targets[difficulty], name, modifiers) then
    return faults.mend(name)
  end
  log.say("The fault is still there.")
  return { mended = false }
end

--- A set of crystals for this drive.
---@return { cost: number, litres: number, tonnes: number }
function faults.crystals()
  local crystals = data.faults.crystals
  local tons = drive.tons() * crystals.share
  local litres = tons * data.drive.litres_per_ton
  return { cost = ledger.round(tons * crystals.price), litres = litres, tonnes = litres / 1000 * crystals.density }
end

return faults
