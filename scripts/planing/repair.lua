local harm = require("lib.harm")
local lists = require("lib.lists")
local passage = require("lib.passage")

--- The shifts of work in one repair, or in all of them.
---@param what string?
---@return integer
local function work_in(what)
  local total = 0
  for name, shifts in pairs(harm.repairs()) do
    total = total + (name == (what or name) and shifts or 0)
  end
  return total
end

---@type Procedure
return {
  about = "Mend the drive and clear the ship's consequences.",
  inputs = {
    {
      name = "what",
      choices = function()
        return lists.keys(harm.repairs())
      end,
      about = "The drive, or a severity; everything, if not given.",
      optional = true,
    },
    {
      name = "cost",
      type = "money",
      min = 0,
      about = "In all.",
      default = function(input)
        return work_in(input.what) * data.prices.repair.cost
      end,
    },
    {
      name = "days",
      type = "number",
      min = 0,
      about = "In all.",
      default = function(input)
        return work_in(input.what) * data.prices.repair.days
      end,
    },
  },
  run = function(input)
    passage.expect_normal_space()
    local mended = input.what and { input.what } or lists.keys(harm.repairs())
    if #mended == 0 then
      run.refuse("nothing needs repair", "`end_scene` clears stress")
    end
    for _, what in ipairs(mended) do
      harm.mend(what)
    end
    ledger.pay("repairs", input.cost, "repairs")
    time.pass(input.days, "days", "repairs")
    log.say("Repaired: %s.", table.concat(mended, ", "))
  end,
}
