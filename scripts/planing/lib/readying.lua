-- What a careful crew sees to before a jump.
local drive = require("lib.drive")
local harm = require("lib.harm")

local readying = {}

function readying.buy_shards()
  if drive.lacks_shards() then
    run.step("buy_shards")
  end
end

function readying.repair()
  if next(harm.repairs()) then
    run.step("repair")
  end
end

return readying
