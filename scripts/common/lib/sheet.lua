-- For a pack's `check`: the figures of ship.ron that the rules can play with.
local sheet = {}

--- Far past any ship, and small enough for sums with it to stay within every limit.
local LARGEST = 1e12

---@class Bounds
---@field min? number
---@field max? number
---@field whole? boolean

---@param value any
---@param bounds Bounds
---@return string? wanted What it should be, if it is not that.
local function fault_in(value, bounds)
  local min, max = bounds.min or -LARGEST, bounds.max or LARGEST
  if type(value) ~= "number" then
    return "a number, with no quotes"
  elseif bounds.whole and value % 1 ~= 0 then
    return "a whole number"
  elseif value < min then
    return "at least " .. min
  elseif value > max then
    return "at most " .. max
  end
  return nil
end

--- Refuses unless a figure is within bounds.
---@param whose string
---@param name string
---@param value any
---@param bounds Bounds
function sheet.expect(whose, name, value, bounds)
  local wanted = fault_in(value, bounds)
  if wanted then
    local written = type(value) == "string" and string.format("%q", value) or tostring(value)
    run.refuse(string.format("%s `%s` cannot be %s", whose, name, written), "in ship.ron, make it " .. wanted)
  end
end

--- Refuses unless each of some figures of the ship is within its bounds.
---@param figures table<string, Bounds>
function sheet.expect_of_ship(figures)
  for name, bounds in pairs(figures) do
    sheet.expect("the ship's", name, ship[name], bounds)
  end
end

--- The same for everyone in the crew who gives the figure.
---@param figures table<string, Bounds>
function sheet.expect_of_crew(figures)
  for _, person in ipairs(ship.crew) do
    for name, bounds in pairs(figures) do
      if person[name] ~= nil then
        sheet.expect(person.name .. "'s", name, person[name], bounds)
      end
    end
  end
end

---@type Bounds
sheet.AMOUNT = { min = 0 }
---@type Bounds
sheet.COUNT = { min = 0, whole = true }
---@type Bounds
sheet.RATING = { min = -1000, max = 1000, whole = true }

return sheet
